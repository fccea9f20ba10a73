/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "element/origin.h"

#include "element/caps.h"

#define QUERY "GstPpOrigin"
#define CHANGED "GstPpOriginChanged"

static GstCaps *
ask_upstream (GstPpElement *self)
{
  g_autoptr (GstQuery) query =
      gst_query_new_custom (GST_QUERY_CUSTOM, gst_structure_new_empty (QUERY));
  GstCaps *origin = NULL;

  if (gst_pad_peer_query (GST_BASE_TRANSFORM_SINK_PAD (self), query))
    gst_structure_get (
        gst_query_get_structure (query), "caps", GST_TYPE_CAPS, &origin, NULL);
  return origin;
}

/* Returns whether that changed an origin that was known. */
static gboolean
update (GstPpElement *self, GstCaps *caps)
{
  g_autoptr (GstCaps) origin =
      gst_pp_caps_are_carrier (caps) ? ask_upstream (self) : NULL;

  origin = gst_caps_make_writable (origin ? origin : gst_caps_ref (caps));
  if (self->effect->flags & GST_PP_EFFECT_KEYS)
    gst_caps_set_simple (
        origin, GST_PP_CAPS_WANTS_ALPHA, G_TYPE_BOOLEAN, TRUE, NULL);

  GST_OBJECT_LOCK (self);
  gboolean changed = self->origin && !gst_caps_is_equal (self->origin, origin);
  gst_caps_replace (&self->origin, origin);
  GST_OBJECT_UNLOCK (self);
  return changed;
}

void
gst_pp_origin_handle_event (GstPpElement *self, GstEvent *event)
{
  GstBaseTransform *trans = GST_BASE_TRANSFORM (self);

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    GstCaps *caps;

    /* Our own output caps may stay the same, and then tell the rest nothing. */
    gst_event_parse_caps (event, &caps);
    if (update (self, caps) && self->gl_output)
      gst_pad_push_event (trans->srcpad,
          gst_event_new_custom (
              GST_EVENT_CUSTOM_DOWNSTREAM, gst_structure_new_empty (CHANGED)));
  } else if (gst_event_has_name (event, CHANGED)) {
    g_autoptr (GstCaps) caps = gst_pad_get_current_caps (trans->sinkpad);

    if (caps && update (self, caps))
      gst_base_transform_reconfigure_src (trans);
  }
}

gboolean
gst_pp_origin_answer (GstPpElement *self, GstQuery *query)
{
  const GstStructure *question = gst_query_get_structure (query);

  if (GST_QUERY_TYPE (query) != GST_QUERY_CUSTOM || !question ||
      !gst_structure_has_name (question, QUERY))
    return FALSE;

  g_autoptr (GstCaps) origin = gst_pp_origin_get (self);
  if (origin)
    gst_structure_set (gst_query_writable_structure (query), "caps",
        GST_TYPE_CAPS, origin, NULL);
  return origin != NULL;
}

GstCaps *
gst_pp_origin_get (GstPpElement *self)
{
  GST_OBJECT_LOCK (self);
  GstCaps *origin = self->origin ? gst_caps_ref (self->origin) : NULL;
  GST_OBJECT_UNLOCK (self);
  return origin;
}

void
gst_pp_origin_clear (GstPpElement *self)
{
  GST_OBJECT_LOCK (self);
  gst_clear_caps (&self->origin);
  GST_OBJECT_UNLOCK (self);
}
