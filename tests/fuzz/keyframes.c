/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fuzz.h"

#include "parse/keyframes.h"

#include <math.h>
#include <sanitizer/lsan_interface.h>

/* What GStreamer sets up lasts as long as the process, on purpose. */
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  __lsan_disable ();
  gst_init (NULL, NULL);
  __lsan_enable ();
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
