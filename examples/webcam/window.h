/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gtk/gtk.h>

/* A window that plays @source, as launch_source() gives it, through @effects,
 * a NULL-terminated list of names. Recordings go into @folder. */
GtkWidget *window_new (const gchar *source, const gchar *const *effects,
    const gchar *folder, GError **error);
