/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "element/process.h"

#include "base/common.h"
#include "element/fusion.h"
#include "element/input.h"
#include "element/lazy.h"
#include "element/properties.h"
#include "render/convert.h"

#define DEFAULT_FRAME_TIME (GST_SECOND / 30)

typedef struct
{
  GstPpElement *self;
  GstPpFrame frame;
  GstPpRender render;
  GstPpInput input;
  GstBuffer *outbuf;
  GstVideoFrame mapped; /* outbuf, if it is in system memory */

  gboolean idle; /* the settings are neutral */
  gboolean may_forward; /* an untouched input buffer can go on as it is */
  gboolean defer; /* the next element will draw */
  gboolean forward; /* it was untouched, and does go on */
} Job;

void
gst_pp_process_break (GstPpElement *self)
{
  self->timeline =
      (GstPpTimeline){ .time = GST_CLOCK_TIME_NONE, .broken = TRUE };
  gst_pp_box_tracker_flush (&self->boxes);
}

/* A buffer with no timestamp comes one frame after the last. */
static GstClockTime
find_time (GstPpElement *self, GstBuffer *buffer)
{
  const GstVideoInfo *info = &GST_GL_FILTER (self)->in_info;
  const GstSegment *segment = &GST_BASE_TRANSFORM (self)->segment;
  GstClockTime time = GST_CLOCK_TIME_NONE;

  if (segment->format == GST_FORMAT_TIME)
    time = gst_segment_to_stream_time (
        segment, GST_FORMAT_TIME, GST_BUFFER_PTS (buffer));
  if (GST_CLOCK_TIME_IS_VALID (time))
    return time;
  if (!GST_CLOCK_TIME_IS_VALID (self->timeline.time))
    return 0;
  return self->timeline.time +
      (info->fps_n > 0
              ? gst_util_uint64_scale_int (GST_SECOND, info->fps_d, info->fps_n)
              : DEFAULT_FRAME_TIME);
}

static void
begin_frame (GstPpElement *self, GstBuffer *buffer, GstPpFrame *frame)
{
  const GstVideoInfo *info = &GST_GL_FILTER (self)->in_info;
  GstClockTime time = find_time (self, buffer), last = self->timeline.time;

  *frame = (GstPpFrame){
    .width = info->width,
    .height = info->height,
    .transfer = info->colorimetry.transfer,
    .deep = MAX (info->finfo->depth[0],
                GST_GL_FILTER (self)->out_info.finfo->depth[0]) > 8,
    .time = (gdouble) time / GST_SECOND,
    .delta = GST_CLOCK_TIME_IS_VALID (last)
        ? (gdouble) ABS (GST_CLOCK_DIFF (last, time)) / GST_SECOND
        : 0,
    .interval = info->fps_n > 0 ? (gdouble) info->fps_d / info->fps_n : 0,
    .first = self->first,
    .restart = self->timeline.broken,
    .state = self->state,
    .coverage = &self->coverage,
  };
  self->timeline.time = time;
  gst_pp_properties_snapshot (self, time, frame);
  gboolean on_boxes =
      gst_pp_frame_get_int (frame, "region") == GST_PP_REGION_ROI;
  if (on_boxes && gst_pp_frame_get_int (frame, "enabled"))
    gst_pp_box_tracker_update (&self->boxes, frame, buffer, frame->delta);
  if (on_boxes || frame->restart || !self->last_settings ||
      !gst_pp_settings_equal (self->last_settings, frame->settings))
    g_clear_pointer (&self->coverage, gst_pp_image_unref);
}

/* Boxes count from the buffer's corner, which a crop moves. */
static GstBuffer *
move_boxes_into_crop (GstBuffer *buffer, const GstVideoCropMeta *crop)
{
  guint x = crop->x, y = crop->y;
  gpointer iter = NULL;
  GstMeta *meta;

  buffer = gst_buffer_make_writable (buffer);
  while ((meta = gst_buffer_iterate_meta_filtered (
              buffer, &iter, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE))) {
    ((GstVideoRegionOfInterestMeta *) meta)->x -= x;
    ((GstVideoRegionOfInterestMeta *) meta)->y -= y;
  }
  return buffer;
}

static void
draw_output (Job *job, GstPpImage *image)
{
  const GstVideoInfo *info = &GST_GL_FILTER (job->self)->out_info;
  GstPpRender *render = &job->render;
  GstPpTexture *planes[GST_VIDEO_MAX_PLANES] = { NULL };

  if (!job->self->gl_output) {
    gst_pp_convert_download (render, image, &job->mapped);
    return;
  }

  for (guint i = 0; !render->error && i < GST_VIDEO_INFO_N_PLANES (info); i++)
    planes[i] = gst_pp_lazy_borrow_target (
        gst_buffer_peek_memory (job->outbuf, i), &render->error);
  if (!render->error)
    gst_pp_convert_pack (render, image, info, planes);
  gst_gl_sync_meta_set_sync_point (
      gst_buffer_get_gl_sync_meta (job->outbuf), render->gpu->context);
  for (guint i = 0; i < GST_VIDEO_MAX_PLANES; i++)
    g_clear_pointer (&planes[i], gst_pp_texture_unref);
}

/* From the input to the output. This makes GL calls only if needs_gl(). */
static void
work (GstPpRender *render, gpointer data)
{
  Job *job = data;
  GstPpFrame *frame = &job->frame;

  if (!job->input.image)
    gst_pp_input_upload (&job->input, render);
  if (!job->input.image)
    return;

  frame->input = gst_pp_image_ref (job->input.image);
  g_autoptr (GstPpImage) result = job->idle
      ? gst_pp_image_ref (frame->input)
      : gst_pp_effect_apply (job->self->effect, frame);
  if (!result)
    return;

  gst_pp_image_seal (result, render->backend);
  job->forward = result == job->input.image && job->may_forward;
  if (job->forward)
    return;
  if (job->defer)
    gst_pp_lazy_defer (
        gst_buffer_peek_memory (job->outbuf, 0), result, render->deep);
  else
    draw_output (job, result);
}

static gboolean
needs_gl (const Job *job)
{
  return !job->input.image || job->frame.render || !job->defer;
}

static gboolean
choose_backend (Job *job)
{
  job->render.backend = gst_pp_frame_get_int (&job->frame, "backend");
  if (job->render.backend != GST_PP_BACKEND_COMPUTE ||
      job->render.gpu->has_compute)
    return TRUE;

  job->render.backend = GST_PP_BACKEND_FRAGMENT;
  return gst_pp_frame_reject (&job->frame,
      g_error_new (GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
          "backend=compute needs OpenGL 4.3 or OpenGL ES 3.1, and this context "
          "is older"));
}

static GstFlowReturn
run (Job *job, GstBuffer *inbuf)
{
  GstPpElement *self = job->self;
  GstBaseTransform *trans = GST_BASE_TRANSFORM (self);
  const GstVideoInfo *in = &GST_GL_FILTER (self)->in_info,
                     *out = &GST_GL_FILTER (self)->out_info;
  GstPpFrame *frame = &job->frame;

  job->render = (GstPpRender){ .gpu = self->gpu, .deep = frame->deep };
  if (!choose_backend (job) ||
      !gst_pp_input_init (&job->input, self->gpu, in, inbuf, &frame->error))
    return GST_FLOW_ERROR;

  job->idle = gst_pp_effect_is_idle (self->effect, frame);
  job->defer = self->can_defer && gst_pp_frame_get_int (frame, "fuse") &&
      gst_pp_fusion_next_is_ours (self);
  job->may_forward = self->same_caps && (job->defer || !job->input.pending) &&
      !gst_pp_input_find_crop (in, inbuf) &&
      (self->gl_output ? job->input.image != NULL
                       : self->downstream_has_video_meta ||
                  gst_pp_input_is_plain (in, inbuf));
  job->forward = job->idle && job->may_forward;
  self->timeline.broken = job->idle;
  if (job->forward)
    return GST_FLOW_OK;

  /* The base class takes a buffer from our pool and copies the metas. */
  GstFlowReturn ret =
      GST_BASE_TRANSFORM_GET_CLASS (trans)->prepare_output_buffer (
          trans, inbuf, &job->outbuf);
  if (ret != GST_FLOW_OK)
    return ret;
  if (!self->gl_output &&
      !gst_video_frame_map (&job->mapped, out, job->outbuf,
          GST_MAP_WRITE | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    g_set_error (&frame->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_WRITE,
        "An output buffer cannot be written");
    return GST_FLOW_ERROR;
  }

  if (self->effect->flags & GST_PP_EFFECT_DRAWS)
    frame->render = &job->render;
  if (needs_gl (job))
    gst_pp_render_run (&job->render, work, job);
  else
    work (&job->render, job);

  if (job->mapped.buffer)
    gst_video_frame_unmap (&job->mapped);
  return frame->error || job->render.error ? GST_FLOW_ERROR : GST_FLOW_OK;
}

static gboolean
same_warning (gconstpointer a, gconstpointer b)
{
  return g_str_equal (
      ((const GError *) a)->message, ((const GError *) b)->message);
}

static void
post_messages (Job *job)
{
  GstPpElement *self = job->self;
  g_autoptr (GPtrArray) before = self->warnings;

  self->warnings = g_steal_pointer (&job->frame.warnings);
  for (guint i = 0; self->warnings && i < self->warnings->len; i++)
    if (!before ||
        !g_ptr_array_find_with_equal_func (
            before, self->warnings->pdata[i], same_warning, NULL))
      gst_pp_element_post (self, GST_MESSAGE_WARNING, self->warnings->pdata[i]);
  if (job->frame.error || job->render.error)
    gst_pp_element_post (self, GST_MESSAGE_ERROR,
        job->frame.error ? job->frame.error : job->render.error);
}

GstFlowReturn
gst_pp_process (GstPpElement *self, GstBuffer *inbuf, GstBuffer **outbuf)
{
  const GstVideoCropMeta *crop =
      gst_pp_input_find_crop (&GST_GL_FILTER (self)->in_info, inbuf);
  g_autoptr (GstBuffer) buffer =
      crop ? move_boxes_into_crop (inbuf, crop) : inbuf;
  Job job = { .self = self };

  if (!self->gpu)
    return GST_FLOW_NOT_NEGOTIATED;

  begin_frame (self, buffer, &job.frame);
  GstFlowReturn ret = run (&job, buffer);
  post_messages (&job);
  gst_pp_input_clear (&job.input);
  g_clear_pointer (&self->last_settings, gst_pp_settings_free);
  self->last_settings = g_steal_pointer (&job.frame.settings);
  gst_pp_frame_clear (&job.frame);
  g_clear_error (&job.render.error);

  if (ret == GST_FLOW_OK) {
    *outbuf =
        job.forward ? g_steal_pointer (&buffer) : g_steal_pointer (&job.outbuf);
    self->first = FALSE;
    GST_OBJECT_LOCK (self);
    self->frames++;
    self->passes += job.render.passes;
    GST_OBJECT_UNLOCK (self);
  }
  gst_clear_buffer (&job.outbuf);
  return ret;
}
