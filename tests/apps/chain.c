/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The webcam app without its window. */

#include <glib/gstdio.h>
#include <gst/app/app.h>

#include "launch.h"
#include "player.h"
#include "recorder.h"
#include "support/rig.h"

#define SOURCE(format)                                                         \
  "videotestsrc name=source pattern=black ! "                                  \
  "video/x-raw,width=64,height=48,framerate=30/1,format=" format

static GstElement *
make (const gchar *description)
{
  return gst_object_ref_sink (gst_parse_launch (description, NULL));
}

static Player *
start (const gchar *source, GstElement **sink)
{
  *sink = gst_parse_launch ("appsink sync=false max-buffers=1", NULL);

  Player *player = player_new (source, *sink, NULL);
  fail_unless (player);
  return player;
}

static GstSample *
pull (GstElement *sink)
{
  GstSample *sample =
      gst_app_sink_try_pull_sample (GST_APP_SINK (sink), 60 * GST_SECOND);

  fail_unless (sample, "the stream has stopped");
  return sample;
}

/* Full range, so that a level is the same in Y and in RGB. */
#define NUMBERED_SOURCE SOURCE ("I420") ",colorimetry=1:4:0:0"
#define LEVEL_OF_FRAME(n) (guint8) (8 * ((n) % 32))

static GstPadProbeReturn
paint_number (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstBuffer *frame = info->data = gst_buffer_make_writable (info->data);

  gst_buffer_memset (
      frame, 0, LEVEL_OF_FRAME (GST_BUFFER_OFFSET (frame)), 64 * 48);
  return GST_PAD_PROBE_OK;
}

static void
edit_at_random (GPtrArray *row, GRand *rand)
{
  /* None of these changes a flat grey. */
  static const gchar *const names[] = { "ppgrayscale", "ppboxblur",
    "pppixelate", "ppsharpen" };
  gint action = row->len ? g_rand_int_range (rand, row->len > 3, 4) : 0;
  gint i = g_rand_int_range (rand, 0, MAX (row->len, 1));

  if (action == 0)
    g_ptr_array_insert (row, i, make (names[g_rand_int_range (rand, 0, 4)]));
  else if (action == 1)
    g_ptr_array_remove_index (row, i);
  else if (action == 2)
    g_ptr_array_add (row, g_ptr_array_steal_index (row, i));
  else
    g_object_set (row->pdata[i], "enabled", g_rand_boolean (rand), NULL);
}

GST_START_TEST (test_edits_lose_and_repeat_no_frame)
{
  GstElement *sink;
  g_autoptr (Player) player = start (NUMBERED_SOURCE, &sink);
  g_autoptr (GstElement) source =
      gst_bin_get_by_name (GST_BIN (player->pipeline), "source");
  g_autoptr (GPtrArray) row = g_ptr_array_new_with_free_func (gst_object_unref);
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  gst_pad_add_probe (source->srcpads->data, GST_PAD_PROBE_TYPE_BUFFER,
      paint_number, NULL, NULL);
  player_start (player);
  for (guint n = 0; n < 200; n++) {
    g_autoptr (GstSample) sample = pull (sink);
    GstBuffer *frame = gst_sample_get_buffer (sample);
    guint8 level;

    gst_buffer_extract (frame, 0, &level, 1);
    fail_unless_equals_uint64 (
        GST_BUFFER_PTS (frame), gst_util_uint64_scale (n, GST_SECOND, 30));
    fail_unless (ABS (level - LEVEL_OF_FRAME (n)) <= 1, "frame %u has level %u",
        n, level);

    for (gint edits = g_rand_int_range (rand, 0, 3); edits > 0; edits--) {
      edit_at_random (row, rand);
      chain_set_effects (player->chain, row);
    }
  }
}
GST_END_TEST;

GST_START_TEST (test_file_loops_and_records_every_frame)
{
  g_autofree gchar *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree gchar *clip =
      g_build_filename (folder, "it's \"é\" ! \\.mkv", NULL);
  g_autofree gchar *recording = g_build_filename (folder, "out.webm", NULL);
  g_autofree gchar *source = launch_source (clip);
  GstElement *sink;

  fail_if (play ("videotestsrc num-buffers=5 ! video/x-raw,framerate=25/1 ! "
                 "jpegenc ! matroskamux ! filesink location=%s",
      recording));
  g_rename (recording, clip);

  g_autoptr (Player) player = start (source, &sink);
  player_start (player);
  while (!player->looping)
    g_main_context_iteration (NULL, TRUE);
  gst_element_get_state (player->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);

  Recorder *recorder =
      recorder_start (player->output, recording, NULL, NULL, NULL);
  for (guint n = 0; n < 23;) {
    g_autoptr (GstSample) sample =
        gst_app_sink_try_pull_sample (GST_APP_SINK (sink), GST_MSECOND);

    g_main_context_iteration (NULL, FALSE);
    fail_if (gst_app_sink_is_eos (GST_APP_SINK (sink)));
    if (sample)
      fail_unless_equals_uint64 (
          GST_BUFFER_PTS (gst_sample_get_buffer (sample)),
          n++ % 5 * GST_SECOND / 25);
  }
  fail_unless (recorder_finish (recorder, NULL));

  /* Up to three frames had passed the chain before the recording began. */
  g_autofree gchar *reader =
      g_strdup_printf ("filesrc location=%s ! matroskademux ! vp8dec ! "
                       "appsink name=sink sync=false",
          recording);
  g_autoptr (GstElement) pipeline = make (reader);
  g_autoptr (GstElement) frames =
      gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (guint n = 0; n < 20; n++) {
    g_autoptr (GstSample) sample = pull (frames);

    fail_unless_equals_uint64 (
        GST_BUFFER_PTS (gst_sample_get_buffer (sample)), n * GST_SECOND / 25);
  }
  gst_element_set_state (pipeline, GST_STATE_NULL);
  g_remove (clip);
  g_remove (recording);
  g_rmdir (folder);
}
GST_END_TEST;

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

GST_START_TEST (test_failed_recording_leaves_the_preview_playing)
{
  GstElement *sink;
  g_autoptr (Player) player = start (SOURCE ("YUY2"), &sink);
  g_autoptr (GError) error = NULL;
  gboolean failed = FALSE;

  player_start (player);
  fail_if (
      recorder_start (player->output, "/no/such.webm", NULL, NULL, &error));
  fail_unless (strstr (error->message, "/no/such.webm"));
  g_clear_error (&error);

  Recorder *recorder =
      recorder_start (player->output, "/dev/full", raise_flag, &failed, NULL);
  while (!failed) {
    gst_sample_unref (pull (sink));
    g_main_context_iteration (NULL, FALSE);
  }
  fail_if (recorder_finish (recorder, &error));
  fail_unless (g_error_matches (
      error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT));
  for (gint n = 0; n < 10; n++)
    gst_sample_unref (pull (sink));
}
GST_END_TEST;

GST_START_TEST (test_launch_line_keeps_every_kind_of_setting)
{
  static const gchar *const settings[][3] = {
    { "ppedge", "gain", "-2.5" },
    { "ppedge", "mode", "ink" },
    { "ppedge", "edge-color", "0x80ff0000" },
    { "ppedge", "enabled", "false" },
    { "ppedge", "keyframes", "gain: 0=0 2=20; mix: 0=1 5.5=0" },
    { "pplut", "location", "it's \"é\" ! $HOME \\.cube" },
    { "ppcolormatrix", "matrix", "<0,0,1, 0,0.5,0, 1,0,0>" },
    { "ppshader", "uniforms", "u,center=<0.5,0.25>,label=(string)\"a b\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++) {
    g_autoptr (GstElement) effect = make (settings[i][0]);
    g_autoptr (GPtrArray) row = g_ptr_array_new ();
    GParamSpec *spec = g_object_class_find_property (
        G_OBJECT_GET_CLASS (effect), settings[i][1]);

    gst_util_set_object_arg (G_OBJECT (effect), spec->name, settings[i][2]);
    g_ptr_array_add (row, effect);

    g_autofree gchar *line = launch_line ("fakesrc", row);
    g_autoptr (GstElement) pipeline = launch_parse (strchr (line, ' '), NULL);
    fail_unless (pipeline, "%s", line);

    /* A bin lists its children last first, and the sink is last. */
    g_autofree gchar *copied =
        launch_value (GST_BIN_CHILDREN (pipeline)->next->data, spec);
    g_autofree gchar *original = launch_value (effect, spec);
    fail_unless (*original);
    fail_unless_equals_string (copied, original);
  }
}
GST_END_TEST;

static Suite *
chain_suite (void)
{
  TCase *tc;
  Suite *suite = suite_new ("chain", &tc);

  tcase_add_test (tc, test_edits_lose_and_repeat_no_frame);
  tcase_add_test (tc, test_file_loops_and_records_every_frame);
  tcase_add_test (tc, test_failed_recording_leaves_the_preview_playing);
  tcase_add_test (tc, test_launch_line_keeps_every_kind_of_setting);
  return suite;
}

GST_CHECK_MAIN (chain);
