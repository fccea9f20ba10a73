/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An application with a GL context of its own gets the effects' frames as
 * textures in that context, with no copy. A real one would draw them; this
 * one has no window, and prints the colour at the centre of each. */

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <gst/app/app.h>
#include <gst/gl/egl/egl.h>
#include <gst/gl/gl.h>

#define PIPELINE                                                               \
  "videotestsrc pattern=red num-buffers=3 ! video/x-raw,format=RGBA ! "        \
  "ppgaussianblur sigma=8 ! ppsepia ! "                                        \
  "appsink name=sink caps=\"video/x-raw(memory:GLMemory),format=RGBA\""

/* What GLFW, SDL or a toolkit does for an application that has a window. */
static gboolean
make_own_context_current (void)
{
  PFNEGLQUERYDEVICESEXTPROC query_devices =
      (PFNEGLQUERYDEVICESEXTPROC) eglGetProcAddress ("eglQueryDevicesEXT");
  const EGLint wanted[] = { EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
    EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE };
  const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  EGLDeviceEXT device;
  EGLConfig config;
  EGLint n;

  if (!query_devices || !query_devices (1, &device, &n) || n == 0)
    return FALSE;

  EGLDisplay display =
      eglGetPlatformDisplay (EGL_PLATFORM_DEVICE_EXT, device, NULL);
  return eglInitialize (display, NULL, NULL) &&
      eglChooseConfig (display, wanted, &config, 1, &n) && n == 1 &&
      eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE,
          eglCreateContext (display, config, EGL_NO_CONTEXT, version));
}

static GstGLContext *
wrap_current_context (GError **error)
{
  g_autoptr (GstGLDisplay) display = GST_GL_DISPLAY (
      gst_gl_display_egl_new_with_egl_display (eglGetCurrentDisplay ()));

  /* Contexts can share only with others of the same API. */
  gst_gl_display_filter_gl_api (display, GST_GL_API_GLES2);

  g_autoptr (GstGLContext) context =
      gst_gl_context_new_wrapped (display, (guintptr) eglGetCurrentContext (),
          GST_GL_PLATFORM_EGL, GST_GL_API_GLES2);
  gst_gl_context_activate (context, TRUE);
  return gst_gl_context_fill_info (context, error) ? g_steal_pointer (&context)
                                                   : NULL;
}

/* Before the pipeline starts, so that its GL context shares with @ours. */
static void
share_context (GstElement *pipeline, GstGLContext *ours)
{
  g_autoptr (GstContext) display =
      gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);
  g_autoptr (GstContext) app = gst_context_new ("gst.gl.app_context", TRUE);

  gst_context_set_gl_display (display, ours->display);
  gst_structure_set (gst_context_writable_structure (app), "context",
      GST_TYPE_GL_CONTEXT, ours, NULL);
  gst_element_set_context (pipeline, display);
  gst_element_set_context (pipeline, app);
}

static void
use_texture (GLuint texture, gint width, gint height)
{
  GLuint framebuffer;
  guint8 pixel[4] = { 0 };

  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D (
      GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  glReadPixels (width / 2, height / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  glDeleteFramebuffers (1, &framebuffer);
  gst_println ("centre: %u %u %u", pixel[0], pixel[1], pixel[2]);
}

/* The texture is ours from the map to the unmap. */
static void
use_sample (GstSample *sample, GstGLContext *ours)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (buffer);
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ | GST_MAP_GL))
    return;
  if (sync)
    gst_gl_sync_meta_wait (sync, ours);
  use_texture (*(GLuint *) frame.data[0], info.width, info.height);
  gst_video_frame_unmap (&frame);
}

static gboolean
play (GstElement *pipeline, GstGLContext *ours, GError **error)
{
  g_autoptr (GstElement) sink =
      gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstMessage) failure = NULL;

  share_context (pipeline, ours);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  do {
    g_autoptr (GstSample) sample =
        gst_app_sink_try_pull_sample (GST_APP_SINK (sink), GST_SECOND / 10);

    if (sample)
      use_sample (sample, ours);
    failure =
        gst_bus_pop_filtered (GST_ELEMENT_BUS (pipeline), GST_MESSAGE_ERROR);
  } while (!failure && !gst_app_sink_is_eos (GST_APP_SINK (sink)));
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (failure)
    gst_message_parse_error (failure, error, NULL);
  return !failure;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  if (!make_own_context_current ()) {
    gst_printerrln ("EGL has no device with OpenGL ES 3");
    return 1;
  }

  g_autoptr (GstGLContext) ours = wrap_current_context (&error);
  g_autoptr (GstElement) pipeline = ours
      ? gst_parse_launch_full (
            PIPELINE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error)
      : NULL;
  if (pipeline && play (pipeline, ours, &error))
    return 0;
  gst_printerrln ("%s", error->message);
  return 1;
}
