/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "element/element.h"

#include "element/allocation.h"
#include "element/caps.h"
#include "element/display.h"
#include "element/input.h"
#include "element/origin.h"
#include "element/preset.h"
#include "element/process.h"
#include "element/properties.h"

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstPpElement, gst_pp_element,
    GST_TYPE_GL_FILTER,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_pp_preset_interface_init))

#define PARENT_TRANSFORM GST_BASE_TRANSFORM_CLASS (gst_pp_element_parent_class)

void
gst_pp_element_post (
    GstPpElement *self, GstMessageType type, const GError *error)
{
  gst_element_message_full (GST_ELEMENT (self), type, error->domain,
      error->code, g_strdup (error->message), NULL, __FILE__, GST_FUNCTION,
      __LINE__);
}

static gboolean
report (GstPpElement *self, GError *error)
{
  if (!error)
    return TRUE;

  gst_pp_element_post (self, GST_MESSAGE_ERROR, error);
  g_error_free (error);
  return FALSE;
}

static GstStateChangeReturn
gst_pp_element_change_state (GstElement *element, GstStateChange transition)
{
  GstPpElement *self = GST_PP_ELEMENT (element);
  GstElementClass *parent_class = gst_pp_element_parent_class;
  GstStateChangeReturn ret = parent_class->change_state (element, transition);
  GError *error = NULL;

  if (transition != GST_STATE_CHANGE_NULL_TO_READY ||
      ret == GST_STATE_CHANGE_FAILURE ||
      gst_pp_display_ensure_usable (GST_GL_BASE_FILTER (self), &error))
    return ret;

  report (self, error);
  parent_class->change_state (element, GST_STATE_CHANGE_READY_TO_NULL);
  return GST_STATE_CHANGE_FAILURE;
}

static gboolean
gst_pp_element_start (GstBaseTransform *trans)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);
  GError *error = NULL;

  self->first = TRUE;
  self->boxes = (GstPpBoxTracker){ 0 };
  gst_pp_process_break (self);
  gst_pp_properties_load (self, &error);
  return report (self, error) && PARENT_TRANSFORM->start (trans);
}

static gboolean
gst_pp_element_stop (GstBaseTransform *trans)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);

  gst_pp_properties_unload (self);
  gst_pp_allocation_release (self);
  gst_pp_origin_clear (self);
  gst_pp_box_tracker_flush (&self->boxes);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  return PARENT_TRANSFORM->stop (trans);
}

static gboolean
gst_pp_element_sink_event (GstBaseTransform *trans, GstEvent *event)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);
  const GstSegment *segment;

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_SEGMENT:
      gst_event_parse_segment (event, &segment);
      if (!gst_segment_is_equal (segment, &trans->segment))
        gst_pp_process_break (self);
      break;
    case GST_EVENT_STREAM_START:
    case GST_EVENT_FLUSH_STOP:
      gst_pp_process_break (self);
      break;
    default:
      gst_pp_origin_handle_event (self, event);
      break;
  }
  return PARENT_TRANSFORM->sink_event (trans, event);
}

static gboolean
gst_pp_element_query (
    GstBaseTransform *trans, GstPadDirection direction, GstQuery *query)
{
  if (direction == GST_PAD_SRC &&
      gst_pp_origin_answer (GST_PP_ELEMENT (trans), query))
    return TRUE;
  return PARENT_TRANSFORM->query (trans, direction, query);
}

static GstCaps *
gst_pp_element_transform_caps (GstBaseTransform *trans,
    GstPadDirection direction, GstCaps *caps, GstCaps *filter)
{
  return gst_pp_caps_transform (caps, filter);
}

static GstCaps *
gst_pp_element_fixate_caps (GstBaseTransform *trans, GstPadDirection direction,
    GstCaps *caps, GstCaps *candidates)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);
  g_autoptr (GstCaps) origin = gst_pp_origin_get (self);
  g_autoptr (GstCaps) peer = gst_pad_peer_query_caps (trans->srcpad, NULL);
  g_autoptr (GstCaps) owned = candidates;
  g_autoptr (GError) error = NULL;

  /* Which formats GL memory can hold depends on the context. */
  if (!gst_pp_allocation_ensure_gpu (self, &error)) {
    if (error)
      gst_pp_element_post (self, GST_MESSAGE_ERROR, error);
    return gst_caps_new_empty ();
  }
  return gst_pp_caps_choose (origin ? origin : caps, owned,
      gst_pp_caps_name_gl (peer), self->gpu->has_norm16);
}

static gboolean
gst_pp_element_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);
  const GstVideoInfo *info = &GST_GL_FILTER (trans)->in_info;
  gint width = info->width, height = info->height;
  GError *error = NULL;

  if (!PARENT_TRANSFORM->set_caps (trans, incaps, outcaps))
    return FALSE;
  if (width != info->width || height != info->height)
    gst_pp_process_break (self);
  self->gl_output = gst_pp_caps_name_gl (outcaps);
  self->can_defer = gst_pp_caps_are_carrier (outcaps);
  self->same_caps = gst_pp_caps_same_frames (incaps, outcaps);

  gboolean ok = gst_pp_allocation_ensure_gpu (self, &error) &&
      gst_pp_gpu_check_size (
          self->gpu, "frame", info->width, info->height, &error);
  return report (self, error) && ok;
}

static gboolean
gst_pp_element_propose_allocation (
    GstBaseTransform *trans, GstQuery *decide_query, GstQuery *query)
{
  GstCaps *caps;

  gst_query_parse_allocation (query, &caps, NULL);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  if (caps && gst_pp_caps_name_gl (caps) && GST_GL_BASE_FILTER (trans)->context)
    return PARENT_TRANSFORM->propose_allocation (trans, decide_query, query);
  return TRUE;
}

static gboolean
gst_pp_element_decide_allocation (GstBaseTransform *trans, GstQuery *query)
{
  GstPpElement *self = GST_PP_ELEMENT (trans);
  GError *error = NULL;
  gboolean ok = gst_pp_allocation_ensure_gpu (self, &error) &&
      gst_pp_allocation_decide (self, query);

  return report (self, error) && ok;
}

/* Effects keep the geometry, so every meta that is not about the memory still
 * holds. The base class has already left out those tagged as such. */
static gboolean
gst_pp_element_transform_meta (
    GstBaseTransform *trans, GstBuffer *outbuf, GstMeta *meta, GstBuffer *inbuf)
{
  GType api = meta->info->api;

  if (api == GST_VIDEO_CROP_META_API_TYPE)
    return gst_pp_input_find_crop (&GST_GL_FILTER (trans)->in_info, inbuf) ==
        NULL;
  return api != GST_GL_SYNC_META_API_TYPE &&
      api != GST_PARENT_BUFFER_META_API_TYPE &&
      api != GST_VIDEO_GL_TEXTURE_UPLOAD_META_API_TYPE;
}

static GstFlowReturn
gst_pp_element_generate_output (GstBaseTransform *trans, GstBuffer **outbuf)
{
  GstBuffer *inbuf = g_steal_pointer (&trans->queued_buf);

  return inbuf ? gst_pp_process (GST_PP_ELEMENT (trans), inbuf, outbuf)
               : GST_FLOW_OK;
}

static void
gst_pp_element_finalize (GObject *object)
{
  GstPpElement *self = GST_PP_ELEMENT (object);

  gst_pp_settings_free (self->settings);
  g_free (self->state);
  g_rec_mutex_clear (&self->load_lock);
  G_OBJECT_CLASS (gst_pp_element_parent_class)->finalize (object);
}

static void
gst_pp_element_class_init (GstPpElementClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_pp_caps_supported ();

  G_OBJECT_CLASS (klass)->finalize = gst_pp_element_finalize;
  element_class->change_state = gst_pp_element_change_state;
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  transform_class->start = gst_pp_element_start;
  transform_class->stop = gst_pp_element_stop;
  transform_class->sink_event = gst_pp_element_sink_event;
  transform_class->query = gst_pp_element_query;
  transform_class->transform_caps = gst_pp_element_transform_caps;
  transform_class->fixate_caps = gst_pp_element_fixate_caps;
  transform_class->set_caps = gst_pp_element_set_caps;
  transform_class->propose_allocation = gst_pp_element_propose_allocation;
  transform_class->decide_allocation = gst_pp_element_decide_allocation;
  transform_class->transform_meta = gst_pp_element_transform_meta;
  transform_class->generate_output = gst_pp_element_generate_output;

  /* GstGLFilter's would make a framebuffer with a depth buffer, never used. */
  GST_GL_BASE_FILTER_CLASS (klass)->gl_set_caps = NULL;
}

static void
gst_pp_element_init (GstPpElement *self)
{
  g_rec_mutex_init (&self->load_lock);
  gst_base_transform_set_prefer_passthrough (GST_BASE_TRANSFORM (self), FALSE);
}

static void
effect_class_init (gpointer klass, gpointer data)
{
  const GstPpEffect *effect = data;

  ((GstPpElementClass *) klass)->effect = effect;
  gst_element_class_set_static_metadata (klass, effect->title,
      "Filter/Effect/Video", effect->summary, "The gst-pp project");
  gst_pp_properties_install (klass, effect);
}

static void
effect_init (GTypeInstance *instance, gpointer klass)
{
  GstPpElement *self = GST_PP_ELEMENT (instance);

  self->effect = ((GstPpElementClass *) klass)->effect;
  self->settings = gst_pp_settings_new (self->effect);
  self->state = g_malloc0 (self->effect->state_size);
}

gboolean
gst_pp_element_register (GstPlugin *plugin, const GstPpEffect *effect)
{
  g_autofree gchar *name =
      gst_pp_camel_case ("GstPp", effect->name + strlen ("pp"));
  const GTypeInfo info = {
    .class_size = sizeof (GstPpElementClass),
    .class_init = effect_class_init,
    .class_data = effect,
    .instance_size = sizeof (GstPpElement),
    .instance_init = effect_init,
  };

  return gst_element_register (plugin, effect->name, GST_RANK_NONE,
      g_type_register_static (GST_TYPE_PP_ELEMENT, name, &info, 0));
}
