/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fuzz.h"

#include "parse/keyframes.h"

#include <math.h>

/* The registry is not needed, and its names would make GLib outgrow, and leak,
 * its first quark table. */
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
  gst_init (NULL, NULL);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree gchar *text = g_strndup ((const gchar *) data, size);
  g_autoptr (GError) error = NULL;

  g_autoptr (GstPpKeyframes) keyframes = gst_pp_keyframes_parse (text, &error);
  fuzz_check_outcome (keyframes != NULL, error);

  for (guint i = 0; keyframes && i < keyframes->tracks->len; i++) {
    const GstPpTrack *track = &g_array_index (keyframes->tracks, GstPpTrack, i);
    gdouble value;

    g_assert_true (gst_control_source_get_value (
        track->source, keyframes->duration / 2, &value));
    g_assert_true (isfinite (value));
  }
  return 0;
}
