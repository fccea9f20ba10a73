/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* glimagesink and playbin, judged by what is on the screen. With no window
 * manager, the sink's window opens at the top left, at the video's size. */

#include <glib/gstdio.h>
#include <gst/app/app.h>

#include "support/rig.h"

#define WIDTH 160
#define HEIGHT 120

/* Only so that a failure ends; no test depends on how long it takes. */
#define PATIENCE (60 * G_TIME_SPAN_SECOND)

/* Two elements, to cross a fused link; and a shift, which a flip would show. */
#define EFFECTS "ppconvolve kernel=\"<1,0,0, 0,0,0, 0,0,0>\" ! ppgrayscale"

static Picture *expected;
static gchar *path;

static Color
formula (const Picture *in, gint x, gint y, gconstpointer data)
{
  return color_grey (color_luma (picture_at (in, x - 1, y - 1)), 1);
}

static void
write_input (void)
{
  g_autoptr (Picture) picture = picture_new_pattern (WIDTH, HEIGHT, 1, FALSE);

  g_close (g_file_open_tmp ("XXXXXX.png", &path, NULL), NULL);
  expected = picture_map (picture, formula, NULL);

  g_autoptr (Rig) rig = rig_new ("pngenc");
  g_autoptr (GstBuffer) png =
      gst_harness_push_and_pull (rig->harness, rig_prepare (rig, picture));
  g_autofree gpointer data = NULL;
  gsize size;
  gst_buffer_extract_dup (png, 0, G_MAXSIZE, &data, &size);
  fail_unless (g_file_set_contents (path, data, size, NULL));
}

static void
remove_input (void)
{
  g_remove (path);
  g_free (path);
  g_free (expected);
}

static Picture *
pull_picture (GstElement *sink)
{
  g_autoptr (GstSample) sample = gst_app_sink_try_pull_sample (
      GST_APP_SINK (sink), PATIENCE * GST_USECOND);

  fail_unless (sample);
  return picture_from_buffer (
      gst_sample_get_buffer (sample), gst_sample_get_caps (sample));
}

static void
expect_on_screen (GstElement *pipeline)
{
  g_autoptr (GstElement) camera = gst_parse_launch (
      "ximagesrc use-damage=false show-pointer=false endx=159 endy=119 ! "
      "videoconvert ! appsink name=sink caps=video/x-raw,format=RGBA "
      "max-buffers=1 drop=true",
      NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (camera), "sink");
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  g_autoptr (Picture) screen = NULL;
  gint x, y;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  fail_unless_equals_int (
      gst_element_get_state (pipeline, NULL, NULL, GST_CLOCK_TIME_NONE),
      GST_STATE_CHANGE_SUCCESS);
  gst_element_set_state (camera, GST_STATE_PLAYING);
  do {
    g_free (screen);
    screen = pull_picture (sink);
  } while (picture_difference (screen, expected, &x, &y) > 1 &&
      g_get_monotonic_time () < deadline);
  assert_close (screen, expected, 1, "the screen");
  gst_element_set_state (camera, GST_STATE_NULL);
  gst_element_set_state (pipeline, GST_STATE_NULL);
}

static GstElement *
playbin_new (GstElement *sink)
{
  g_autofree gchar *uri = gst_filename_to_uri (path, NULL);

  return gst_element_factory_make_full ("playbin", "uri", uri, "video-filter",
      gst_parse_bin_from_description (EFFECTS, TRUE, NULL), "video-sink", sink,
      NULL);
}

GST_START_TEST (test_glimagesink)
{
  g_autofree gchar *description = g_strdup_printf (
      "filesrc location=%s ! pngdec ! imagefreeze ! " EFFECTS " ! glimagesink",
      path);
  g_autoptr (GstElement) pipeline = gst_parse_launch (description, NULL);

  expect_on_screen (pipeline);
}
GST_END_TEST;

GST_START_TEST (test_playbin_with_glimagesink)
{
  g_autoptr (GstElement) playbin =
      playbin_new (gst_element_factory_make ("glimagesink", NULL));

  expect_on_screen (playbin);
}
GST_END_TEST;

GST_START_TEST (test_playbin_with_system_memory)
{
  GstElement *sink =
      gst_parse_launch ("appsink caps=video/x-raw,format=RGBA", NULL);
  g_autoptr (GstElement) playbin = playbin_new (sink);

  gst_element_set_state (playbin, GST_STATE_PLAYING);

  g_autoptr (Picture) actual = pull_picture (sink);
  assert_close (actual, expected, 1, "playbin");
  gst_element_set_state (playbin, GST_STATE_NULL);
}
GST_END_TEST;

static Suite *
playback_suite (void)
{
  TCase *tc;
  Suite *suite = suite_new ("playback", &tc);

  tcase_add_checked_fixture (tc, write_input, remove_input);
  tcase_add_test (tc, test_glimagesink);
  tcase_add_test (tc, test_playbin_with_glimagesink);
  tcase_add_test (tc, test_playbin_with_system_memory);
  return suite;
}

GST_CHECK_MAIN (playback);
