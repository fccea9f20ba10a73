/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "parse/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

gboolean
gst_pp_text_fail (
    GError **error, const gchar *name, guint line, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree gchar *cause = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree gchar *message = line
      ? g_strdup_printf ("%s:%u: %s", name, line, cause)
      : g_strdup_printf ("%s: %s", name, cause);
  /* A quotation cut to length may end inside a character. */
  g_autofree gchar *valid = g_utf8_make_valid (message, -1);

  g_set_error_literal (
      error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS, valid);
  return FALSE;
}

gchar *
gst_pp_text_read (const gchar *path, guint max_mib, gsize *size, GError **error)
{
  GStatBuf status;
  gchar *data = NULL;

  if (g_stat (path, &status) != 0) {
    const gchar *cause = g_strerror (errno);
    g_autofree gchar *name = g_filename_display_name (path);

    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
        "%s: %s", name, cause);
    return NULL;
  }

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    gst_pp_text_fail (error, path, 0, "not a regular file");
  else if (status.st_size > (goffset) max_mib << 20)
    gst_pp_text_fail (
        error, path, 0, "larger than the limit of %u MiB", max_mib);
  else
    g_file_get_contents (path, &data, size, error);

  return data;
}

gchar *
gst_pp_text_normalize (
    const gchar *name, const gchar *data, gsize size, GError **error)
{
  if (memchr (data, '\0', size)) {
    gst_pp_text_fail (
        error, name, 0, "not a text file in UTF-8: it holds zero bytes");
    return NULL;
  }

  gchar *text = g_utf8_make_valid (data, (gssize) size);
  const gchar *in = text;
  gchar *out = text;

  if (g_str_has_prefix (in, BYTE_ORDER_MARK))
    in += strlen (BYTE_ORDER_MARK);
  for (; *in; in++) {
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  }
  *out = '\0';
  return text;
}
