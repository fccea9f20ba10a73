/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/app/gstappsink.h>
#include <gst/gl/gl.h>

#include "support/reference.h"
#include "support/rig.h"

#define SWAP "ppcolormatrix matrix=\"<0,0,1, 0,1,0, 1,0,0>\""

static Color
swapped (const Picture *in, gint x, gint y, gconstpointer unused)
{
  const gdouble *c = PIXEL (in, x, y).c;

  return (Color){ { c[2], c[1], c[0], c[3] } };
}

static guint64
count_passes (const gchar *description)
{
  g_autoptr (Rig) rig = rig_new ("%s", description);
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 1, FALSE);

  g_free (rig_process (rig, in));
  return rig_stat (rig, "passes");
}

GST_START_TEST (colour_effects_add_no_pass)
{
  guint64 blur = count_passes ("ppgaussianblur");

  fail_unless_equals_uint64 (
      count_passes ("ppgaussianblur ! ppsepia ! " SWAP), blur);
  fail_unless_equals_uint64 (
      count_passes ("ppgaussianblur ! queue ! ppsepia region=ellipse ! " SWAP
                    " ! capsfilter caps=video/x-raw,format=RGBA"),
      blur);
  fail_unless_equals_uint64 (
      count_passes ("ppgaussianblur fuse=false ! ppsepia fuse=false ! " SWAP),
      blur + 2);
  fail_unless_equals_uint64 (
      count_passes ("ppsepia ! ppgrayscale mix=0.5 ! ppvignette ! ppadjust "
                    "gamma=2 ! ppchromakey ! " SWAP),
      1);
  fail_unless_equals_uint64 (
      count_passes ("ppsmooth ! ppadjust gamma=2 ! ppbloom ! ppvignette"),
      count_passes ("ppsmooth ! ppbloom"));
  fail_unless_equals_uint64 (count_passes ("ppsepia enabled=false"), 0);
}
GST_END_TEST

GST_START_TEST (links_clamp_but_do_not_round)
{
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 2, FALSE);
  g_autoptr (Picture) kept = process_once (in,
      "ppcolormatrix matrix=\"<0.01,0,0, 0,0.01,0, 0,0,0.01>\" ! ppcolormatrix "
      "matrix=\"<100,0,0, 0,100,0, 0,0,100>\"");
  g_autoptr (Picture) clipped = process_once (in,
      "ppcolormatrix matrix=\"<5,0,0, 0,1,0, 0,0,1>\" ! ppcolormatrix "
      "matrix=\"<0.2,0,0, 0,1,0, 0,0,1>\"");

  assert_close (kept, in, 0, "a hundredth and back");
  FOR_EACH_PIXEL (in, x, y)
    PIXEL (in, x, y).c[0] = MIN (PIXEL (in, x, y).c[0], 0.2);
  assert_close (clipped, in, 0, "five times and back");
}
GST_END_TEST

GST_START_TEST (a_chain_too_long_for_one_program_is_split)
{
  g_autoptr (GString) chain = g_string_new (SWAP);
  g_autoptr (Picture) in = picture_new_pattern (16, 16, 3, TRUE);

  for (gint i = 0; i < 40; i++)
    g_string_append (chain,
        " ! " SWAP " region=rectangle region-x=0 region-y=0 region-width=1 "
        "region-height=1");
  assert_formula (chain->str, in, swapped, NULL, 0);
}
GST_END_TEST

typedef struct
{
  gint way;
  GstBuffer *kept;
  Picture *seen;
} Onlooker;

enum
{
  MAPS,
  COPIES_DEEP,
  KEEPS_A_COPY,
  KEEPS_A_REFERENCE,
  N_WAYS,
};

static GstPadProbeReturn
look (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Onlooker *onlooker = data;
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER (info);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  if (onlooker->way == MAPS)
    onlooker->seen = picture_from_buffer (buffer, caps);
  else
    onlooker->kept = onlooker->way == COPIES_DEEP
        ? gst_buffer_copy_deep (buffer)
        : onlooker->way == KEEPS_A_COPY ? gst_buffer_copy (buffer)
                                        : gst_buffer_ref (buffer);
  return GST_PAD_PROBE_REMOVE;
}

GST_START_TEST (a_probe_sees_the_right_pixels)
{
  g_autoptr (Rig) rig = rig_new (SWAP " name=first ! ppsepia");
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (rig_get (rig, "first"), "src");
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 4, TRUE);
  g_autoptr (Picture) other = picture_new_pattern (40, 30, 5, TRUE);
  g_autoptr (Picture) between = picture_map (in, swapped, NULL);
  g_autoptr (Picture) expected = picture_map (between, reference_sepia, NULL);
  Onlooker onlooker = { __i__ };

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, look, &onlooker, NULL);
  g_autoptr (Picture) out = rig_process (rig, in);
  assert_close (out, expected, 1, "after the probe");

  /* What was kept must not follow later settings or frames. */
  gst_util_set_object_arg (
      G_OBJECT (rig_get (rig, "first")), "matrix", "<0,0,0, 0,0,0, 0,0,0>");
  g_free (rig_process (rig, other));
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_clear_pointer (&rig, rig_free);
  g_autoptr (GstBuffer) kept = onlooker.kept;
  g_autoptr (Picture) seen =
      kept ? picture_from_buffer (kept, caps) : onlooker.seen;
  assert_close (seen, between, 0, "at the probe");
}
GST_END_TEST

static GstPadProbeReturn
paint_white (GstPad *pad, GstPadProbeInfo *info, gpointer unused)
{
  GstBuffer *buffer =
      gst_buffer_make_writable (GST_PAD_PROBE_INFO_BUFFER (info));

  GST_PAD_PROBE_INFO_DATA (info) = buffer;
  gst_buffer_memset (buffer, 0, 0xff, gst_buffer_get_size (buffer));
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (a_probe_can_write)
{
  g_autoptr (Rig) rig = rig_new ("ppsepia name=first ! ppgrayscale");
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (rig_get (rig, "first"), "src");
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 6, FALSE);
  g_autoptr (Picture) white = picture_new (40, 30, color_grey (1, 1));

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, paint_white, NULL, NULL);
  g_autoptr (Picture) out = rig_process (rig, in);
  assert_close (out, white, 0, "painted over");
}
GST_END_TEST

static const gchar *const neighbours[] = {
  SWAP " ! queue ! ppsepia",
  SWAP " ! identity ! ppsepia",
  SWAP " ! ppedge enabled=false ! glcolorscale ! ppsepia",
  SWAP " ! glcolorconvert ! video/x-raw(memory:GLMemory),format=BGRA ! ppsepia "
       "! capsfilter caps=video/x-raw,format=RGBA",
  SWAP " ! gldownload ! video/x-raw ! ppsepia",
  SWAP " ! videoconvert ! video/x-raw,format=ARGB ! ppsepia ! capsfilter "
       "caps=video/x-raw,format=RGBA",
  "glupload ! " SWAP " ! ppsepia ! gldownload ! capsfilter caps=video/x-raw",
};

GST_START_TEST (works_beside_stock_elements)
{
  g_autoptr (Rig) rig = rig_new ("%s", neighbours[__i__]);

  for (guint32 seed = 0; seed < 3; seed++) {
    g_autoptr (Picture) in = picture_new_pattern (40, 30, seed, FALSE);
    g_autoptr (Picture) between = picture_map (in, swapped, NULL);
    g_autoptr (Picture) expected = picture_map (between, reference_sepia, NULL);
    g_autoptr (Picture) out = rig_process (rig, in);

    assert_close (out, expected, 1, neighbours[__i__]);
  }
}
GST_END_TEST

GST_START_TEST (each_branch_of_a_tee_is_right)
{
  g_autoptr (Rig) rig =
      rig_new (SWAP " ! tee name=t  t. ! queue ! appsink name=side async=false "
                    "sync=false  t. ! queue ! ppsepia");
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 7, FALSE);
  g_autoptr (Picture) between = picture_map (in, swapped, NULL);
  g_autoptr (Picture) expected = picture_map (between, reference_sepia, NULL);
  g_autoptr (Picture) out = rig_process (rig, in);
  g_autoptr (GstSample) sample =
      gst_app_sink_pull_sample (GST_APP_SINK (rig_get (rig, "side")));
  g_autoptr (Picture) side = picture_from_buffer (
      gst_sample_get_buffer (sample), gst_sample_get_caps (sample));

  assert_close (out, expected, 1, "after the tee");
  assert_close (side, between, 0, "beside the tee");
}
GST_END_TEST

static void
replace_middle (Rig *rig, const gchar *factory)
{
  GstElement *middle = gst_element_factory_make (factory, "middle");

  gst_element_set_state (rig_get (rig, "middle"), GST_STATE_NULL);
  gst_bin_remove (GST_BIN (rig->bin), rig_get (rig, "middle"));
  gst_bin_add (GST_BIN (rig->bin), middle);
  fail_unless (gst_element_link_many (
      rig_get (rig, "first"), middle, rig_get (rig, "last"), NULL));
  fail_unless (gst_element_sync_state_with_parent (middle));
}

GST_START_TEST (relinking_loses_and_delays_no_frame)
{
  static const gchar *const middles[] = { "ppsepia", "glcolorscale", "ppsepia",
    "identity", "ppsepia" };
  g_autoptr (Rig) rig = rig_new (SWAP
      " name=first ! identity name=middle ! ppedge name=last enabled=false");

  for (guint32 i = 0; i < 2 * G_N_ELEMENTS (middles); i++) {
    g_autoptr (Picture) in = picture_new_pattern (40, 30, i, FALSE);
    g_autoptr (Picture) between = picture_map (in, swapped, NULL);
    g_autoptr (Picture) toned = picture_map (between, reference_sepia, NULL);

    if (i % 2 == 0)
      replace_middle (rig, middles[i / 2]);
    g_autoptr (Picture) out = rig_process (rig, in);
    assert_close (out, i / 2 % 2 ? between : toned, 1, middles[i / 2]);
    fail_unless_equals_int (gst_harness_buffers_received (rig->harness), i + 1);
  }
}
GST_END_TEST

GST_START_TEST (pending_work_does_not_starve_a_small_pool)
{
  g_autoptr (Rig) rig = rig_new ("glupload ! ppsepia ! ppgaussianblur ! "
                                 "ppgrayscale ! capsfilter caps=video/x-raw");
  g_autoptr (Picture) in = picture_new_pattern (40, 30, 8, FALSE);
  g_autoptr (GstBuffer) buffer = rig_prepare (rig, in);

  g_free (rig_process_buffer (rig, gst_buffer_ref (buffer)));
  ASSERT_BUFFER_REFCOUNT (buffer, "input", 1);
}
GST_END_TEST

static Suite *
fusion_suite (void)
{
  TCase *tc;
  Suite *suite = suite_new ("fusion", &tc);

  tcase_add_test (tc, colour_effects_add_no_pass);
  tcase_add_test (tc, links_clamp_but_do_not_round);
  tcase_add_test (tc, a_chain_too_long_for_one_program_is_split);
  tcase_add_loop_test (tc, a_probe_sees_the_right_pixels, 0, N_WAYS);
  tcase_add_test (tc, a_probe_can_write);
  tcase_add_loop_test (
      tc, works_beside_stock_elements, 0, G_N_ELEMENTS (neighbours));
  tcase_add_test (tc, each_branch_of_a_tee_is_right);
  tcase_add_test (tc, relinking_loses_and_delays_no_frame);
  tcase_add_test (tc, pending_work_does_not_starve_a_small_pool);
  return suite;
}

GST_CHECK_MAIN (fusion)
