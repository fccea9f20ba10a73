/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "parse/keyframes.h"

#include <gst/controller/gstinterpolationcontrolsource.h>
#include <math.h>

#define MAX_SECONDS 1e9

#define FAIL(error, ...)                                                       \
  (g_set_error (                                                               \
       error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS, __VA_ARGS__),   \
      FALSE)

static gboolean
parse_key (const gchar *key, gdouble *seconds, gdouble *value)
{
  gchar *equals, *end;

  *seconds = g_ascii_strtod (key, &equals);
  if (equals == key || *equals != '=')
    return FALSE;
  *value = g_ascii_strtod (equals + 1, &end);
  return end > equals + 1 && !*end && fabs (*value) <= G_MAXFLOAT;
}

static gboolean
parse_keys (GstPpKeyframes *keyframes, GstPpTrack *track, const gchar *text,
    GError **error)
{
  GstTimedValueControlSource *source =
      GST_TIMED_VALUE_CONTROL_SOURCE (track->source);
  g_auto (GStrv) keys = g_strsplit_set (text, " \t\r\n", -1);
  gdouble first = INFINITY, first_value = 0;

  for (gchar **key = keys; *key; key++) {
    gdouble seconds, value;

    if (!**key)
      continue;
    if (!parse_key (*key, &seconds, &value))
      return FAIL (error, "\"%s\" in the keys of %s is not seconds=value", *key,
          track->name);
    if (!(seconds >= 0 && seconds <= MAX_SECONDS))
      return FAIL (error,
          "the time of \"%s\" in the keys of %s is not from 0 to %.0f seconds",
          *key, track->name, MAX_SECONDS);

    GstClockTime time = (GstClockTime) llround (seconds * GST_SECOND);
    gint before = gst_timed_value_control_source_get_count (source);
    gst_timed_value_control_source_set (source, time, value);
    if (gst_timed_value_control_source_get_count (source) == before)
      return FAIL (
          error, "\"%s\" in the keys of %s repeats a time", *key, track->name);

    if (seconds < first) {
      first = seconds;
      first_value = value;
    }
    track->min = MIN (track->min, value);
    track->max = MAX (track->max, value);
    keyframes->duration = MAX (keyframes->duration, time);
  }
  if (isinf (first))
    return FAIL (error, "%s has no keys", track->name);

  /* A control source holds its last value, but has none before its first. */
  gst_timed_value_control_source_set (source, 0, first_value);
  return TRUE;
}

static gboolean
parse_track (GstPpKeyframes *keyframes, gchar *text, GError **error)
{
  gchar *colon = strchr (text, ':');

  if (!colon || colon == text)
    return FAIL (error, "\"%s\" is not \"property: seconds=value ...\"", text);
  *colon = '\0';
  g_strchomp (text);
  for (guint i = 0; i < keyframes->tracks->len; i++)
    if (g_str_equal (
            g_array_index (keyframes->tracks, GstPpTrack, i).name, text))
      return FAIL (error, "%s is given twice", text);

  GstPpTrack track = { g_strdup (text), gst_interpolation_control_source_new (),
    INFINITY, -INFINITY };
  g_object_set (track.source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gboolean ok = parse_keys (keyframes, &track, colon + 1, error);
  g_array_append_val (keyframes->tracks, track);
  return ok;
}

static void
clear_track (gpointer data)
{
  GstPpTrack *track = data;

  g_free (track->name);
  gst_object_unref (track->source);
}

GstPpKeyframes *
gst_pp_keyframes_parse (const gchar *text, GError **error)
{
  g_autoptr (GstPpKeyframes) keyframes = g_new0 (GstPpKeyframes, 1);
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_auto (GStrv) tracks = g_strsplit (valid, ";", -1);

  keyframes->tracks = g_array_new (FALSE, FALSE, sizeof (GstPpTrack));
  g_array_set_clear_func (keyframes->tracks, clear_track);
  for (gchar **track = tracks; *track; track++)
    if (*g_strstrip (*track) && !parse_track (keyframes, *track, error))
      return NULL;
  return g_steal_pointer (&keyframes);
}

void
gst_pp_keyframes_free (GstPpKeyframes *keyframes)
{
  g_array_unref (keyframes->tracks);
  g_free (keyframes);
}
