/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "files.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <locale.h>

static gchar *folder;

static void
set_up (void)
{
  folder = g_dir_make_tmp ("pp \xc3\xa9t\xc3\xa9-XXXXXX", NULL);
  fail_unless (folder && g_chdir (folder) == 0);
  if (!setlocale (LC_NUMERIC, "fr_FR.UTF-8"))
    GST_INFO ("no French locale here");
}

static void
tear_down (void)
{
  g_autoptr (GDir) dir = g_dir_open (".", 0, NULL);

  for (const gchar *name; (name = g_dir_read_name (dir));)
    g_remove (name);
  fail_unless (g_chdir ("..") == 0 && g_rmdir (folder) == 0);
  g_clear_pointer (&folder, g_free);
}

void
files_add_fixture (TCase *test_case)
{
  tcase_add_checked_fixture (test_case, set_up, tear_down);
}

void
files_write (const gchar *name, const gchar *text)
{
  FILE *file = g_fopen (name, "wb");

  fail_unless (file && fputs (text, file) >= 0 && fclose (file) == 0);
}

void
files_write_picture (const gchar *name, const Picture *picture)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (
      GDK_COLORSPACE_RGB, TRUE, 8, picture->width, picture->height);
  guchar *bytes = gdk_pixbuf_get_pixels (pixbuf);

  FOR_EACH_PIXEL (picture, x, y)
    for (gint c = 0; c < 4; c++)
      *bytes++ = (guchar) lround (255 * PIXEL (picture, x, y).c[c]);
  fail_unless (gdk_pixbuf_save (pixbuf, name, "png", NULL, NULL));
}
