/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "element/display.h"

#include "gl/gpu.h"

static GstGLContext *
get_context (GstGLDisplay *display)
{
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (display);
  GstGLContext *context =
      gst_gl_display_get_gl_context_for_thread (display, NULL);
  if (!context &&
      !(gst_gl_display_create_context (display, NULL, &context, &error) &&
          gst_gl_display_add_context (display, context)))
    gst_clear_object (&context);
  GST_OBJECT_UNLOCK (display);

  if (error)
    GST_INFO_OBJECT (display, "no context: %s", error->message);
  return context;
}

/* Whether the application or a sink has a context of its own to share. */
static gboolean
has_application_context (GstGLBaseFilter *filter)
{
  g_autoptr (GstQuery) query = gst_query_new_context ("gst.gl.app_context");
  GstBaseTransform *trans = GST_BASE_TRANSFORM (filter);
  GstBaseTransformClass *base_class =
      g_type_class_peek (GST_TYPE_GL_BASE_FILTER);
  GstContext *answer = NULL;

  if (base_class->query (trans, GST_PAD_SINK, query))
    gst_query_parse_context (query, &answer);
  return answer != NULL;
}

GstGLContext *
gst_pp_display_ensure_usable (GstGLBaseFilter *filter)
{
  GstGLDisplayType type = gst_gl_display_get_handle_type (filter->display);
  gboolean opened = type == GST_GL_DISPLAY_TYPE_X11 ||
      type == GST_GL_DISPLAY_TYPE_WAYLAND ||
      type == GST_GL_DISPLAY_TYPE_EGL_DEVICE;

  if (opened || has_application_context (filter))
    return NULL;

  GstGLContext *context = get_context (filter->display);
  if (context)
    return context;

  /* With no device either, the first caps bring the error. */
  g_autoptr (GstGLDisplay) device =
      gst_gl_display_new_with_type (GST_GL_DISPLAY_TYPE_EGL_DEVICE);
  context = device ? get_context (device) : NULL;
  if (context)
    gst_gl_element_propagate_display_context (GST_ELEMENT (filter), device);
  return context;
}
