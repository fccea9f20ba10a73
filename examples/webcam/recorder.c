/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "recorder.h"

#include <gst/app/app.h>

#define PIPELINE                                                               \
  "appsrc name=source format=time block=true max-bytes=100000000 ! "           \
  "videoconvert ! video/x-raw,format=I420 ! "                                  \
  "vp8enc deadline=1 cpu-used=8 threads=4 target-bitrate=6000000 ! "           \
  "webmmux ! filesink name=sink"

struct _Recorder
{
  GstElement *pipeline, *source;
  GstPad *pad;
  gulong probe;
  GSource *failure; /* becomes ready on an error */
};

/* The streaming thread's part, which may outlive the recorder by a frame. */
typedef struct
{
  GstAppSrc *source;
  GstClockTime shift; /* from the stream's timestamps to the file's */
  GstClockTime last, end; /* of the last frame: in the stream, in the file */
} Tap;

static void
tap_free (gpointer tap)
{
  gst_object_unref (((Tap *) tap)->source);
  g_free (tap);
}

static GstPadProbeReturn
on_frame (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstBuffer *frame = gst_buffer_copy (info->data);
  Tap *tap = data;

  /* At the start, and when a file loops, carry on from the end so far. */
  if (GST_BUFFER_PTS (frame) <= tap->last)
    tap->shift = tap->end - GST_BUFFER_PTS (frame);
  tap->last = GST_BUFFER_PTS (frame);
  GST_BUFFER_PTS (frame) += tap->shift;
  GST_BUFFER_DTS (frame) = GST_CLOCK_TIME_NONE;
  tap->end = GST_BUFFER_PTS (frame) +
      (GST_BUFFER_DURATION_IS_VALID (frame) ? GST_BUFFER_DURATION (frame)
                                            : GST_MSECOND);

  gst_app_src_set_caps (tap->source, caps);
  gst_app_src_push_buffer (tap->source, frame);
  return GST_PAD_PROBE_OK;
}

static void
on_error (GSource *failure)
{
  g_source_set_ready_time (failure, 0);
}

Recorder *
recorder_start (GstPad *pad, const gchar *path, GSourceFunc on_failure,
    gpointer data, GError **error)
{
  GstElement *pipeline = gst_parse_launch_full (
      PIPELINE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!pipeline)
    return NULL;

  g_autoptr (GstElement) sink =
      gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  Recorder *self = g_new0 (Recorder, 1);
  self->pipeline = gst_object_ref_sink (pipeline);
  self->source = gst_bin_get_by_name (GST_BIN (pipeline), "source");
  self->pad = gst_object_ref (pad);

  Tap tap = { gst_object_ref (GST_APP_SRC (self->source)),
    .last = GST_CLOCK_TIME_NONE };
  self->probe = gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, on_frame,
      g_memdup2 (&tap, sizeof tap), tap_free);

  /* The message itself stays on the bus, for recorder_finish(). */
  self->failure = g_timeout_source_new (0);
  g_source_set_ready_time (self->failure, -1);
  g_source_set_callback (self->failure, on_failure, data, NULL);
  g_source_attach (self->failure, NULL);
  gst_bus_enable_sync_message_emission (GST_ELEMENT_BUS (pipeline));
  g_signal_connect_swapped (GST_ELEMENT_BUS (pipeline), "sync-message::error",
      G_CALLBACK (on_error), self->failure);

  g_object_set (sink, "location", path, NULL);
  if (gst_element_set_state (pipeline, GST_STATE_PLAYING) !=
      GST_STATE_CHANGE_FAILURE)
    return self;
  recorder_finish (self, error);
  return NULL;
}

gboolean
recorder_finish (Recorder *self, GError **error)
{
  gst_pad_remove_probe (self->pad, self->probe);
  gst_app_src_end_of_stream (GST_APP_SRC (self->source));

  g_autoptr (GstMessage) end =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (self->pipeline),
          GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR)
    gst_message_parse_error (end, error, NULL);

  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  g_source_destroy (self->failure);
  g_source_unref (self->failure);
  gst_object_unref (self->pad);
  gst_object_unref (self->source);
  gst_object_unref (self->pipeline);
  g_free (self);
  return GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS;
}
