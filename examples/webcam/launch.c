/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "launch.h"

/* Quotes twice if need be: for GStreamer's parser, and then for the shell. */
static void
append_setting (GString *line, const gchar *name, const gchar *value)
{
  if (g_regex_match_simple ("^[\\w./+-]+$", value, 0, 0)) {
    g_string_append_printf (line, " %s=%s", name, value);
    return;
  }

  g_autoptr (GString) inner = g_string_new (value);
  g_string_replace (inner, "\\", "\\\\", 0);
  g_string_replace (inner, "\"", "\\\"", 0);
  g_string_append_c (g_string_prepend_c (inner, '"'), '"');

  g_autofree gchar *outer = g_shell_quote (inner->str);
  g_string_append_printf (line, " %s=%s", name, outer);
}

gchar *
launch_source (const gchar *path)
{
  if (!path)
    return g_strdup ("videotestsrc is-live=true horizontal-speed=2 ! "
                     "video/x-raw,format=I420,width=640,height=360");

  gboolean camera = g_str_has_prefix (path, "/dev/");
  GString *line = g_string_new (camera ? "v4l2src" : "filesrc");
  append_setting (line, camera ? "device" : "location", path);
  return g_string_free (g_string_append (line, " ! decodebin"), FALSE);
}

gboolean
is_setting (GstElement *effect, GParamSpec *spec)
{
  return spec->owner_type == G_OBJECT_TYPE (effect) &&
      (spec->flags & G_PARAM_WRITABLE);
}

static gchar *
value_to_text (const GValue *value)
{
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  if (G_VALUE_HOLDS_DOUBLE (value))
    return g_strdup (g_ascii_formatd (
        number, sizeof number, "%.10g", g_value_get_double (value)));
  if (G_VALUE_HOLDS_UINT (value))
    return g_strdup_printf ("0x%08x", g_value_get_uint (value));
  if (G_VALUE_HOLDS_STRING (value))
    return g_value_dup_string (value);
  if (GST_VALUE_HOLDS_STRUCTURE (value))
    return g_value_get_boxed (value)
        ? gst_structure_to_string (g_value_get_boxed (value))
        : NULL;
  if (GST_VALUE_HOLDS_ARRAY (value) && !gst_value_array_get_size (value))
    return NULL;
  return gst_value_serialize (value);
}

gchar *
launch_value (GstElement *effect, GParamSpec *spec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (effect), spec->name, &value);

  gchar *text = value_to_text (&value);
  return text ? text : g_strdup ("");
}

static void
append_effect (GString *line, GstElement *effect)
{
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (effect), NULL);

  g_string_append_printf (
      line, " ! %s", GST_OBJECT_NAME (gst_element_get_factory (effect)));
  for (GParamSpec **spec = specs; *spec; spec++) {
    if (!is_setting (effect, *spec))
      continue;

    g_autofree gchar *value = launch_value (effect, *spec);
    g_autofree gchar *initial =
        value_to_text (g_param_spec_get_default_value (*spec));
    if (*value && g_strcmp0 (value, initial) != 0)
      append_setting (line, (*spec)->name, value);
  }
}

gchar *
launch_line (const gchar *source, GPtrArray *effects)
{
  GString *line = g_string_new (NULL);

  g_string_printf (line, "gst-launch-1.0 %s ! videoconvert", source);
  for (guint i = 0; i < effects->len; i++)
    append_effect (line, effects->pdata[i]);
  return g_string_free (g_string_append (line, " ! glimagesink"), FALSE);
}

GstElement *
launch_parse (const gchar *text, GError **error)
{
  g_auto (GStrv) words = NULL;

  if (!g_shell_parse_argv (text, NULL, &words, error))
    return NULL;

  GstElement *pipeline = gst_parse_launchv_full (
      (const gchar **) words, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  return pipeline ? gst_object_ref_sink (pipeline) : NULL;
}
