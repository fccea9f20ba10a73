/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the parsers share: reading a user's text file, and saying what is wrong
 * with it. */
#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Sets @error to "name:line: cause", or "name: cause" for line 0. Returns
 * FALSE, so that a parser can return it. */
gboolean gst_pp_text_fail (GError **error, const gchar *name, guint line,
    const gchar *format, ...) G_GNUC_PRINTF (4, 5);

/* Reads the file at @path, refusing one of more than @max_mib MiB unread. */
gchar *gst_pp_text_read (
    const gchar *path, guint max_mib, gsize *size, GError **error);

/* A copy of @data as UTF-8 with LF line ends and no byte order mark. */
gchar *gst_pp_text_normalize (
    const gchar *name, const gchar *data, gsize size, GError **error);

G_END_DECLS
