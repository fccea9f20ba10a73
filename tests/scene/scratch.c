/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

struct _Scratch
{
  gchar *folder;
  GPtrArray *paths;
};

static void
remove_path (gpointer path)
{
  g_remove (path);
  g_free (path);
}

Scratch *
scratch_new (void)
{
  Scratch *scratch = g_new (Scratch, 1);

  scratch->folder = g_dir_make_tmp ("pp-scene-XXXXXX", NULL);
  scratch->paths = g_ptr_array_new_with_free_func (remove_path);
  fail_unless (scratch->folder);
  return scratch;
}

void
scratch_free (Scratch *scratch)
{
  g_ptr_array_unref (scratch->paths);
  remove_path (scratch->folder);
  g_free (scratch);
}

const gchar *
scratch_add (Scratch *scratch, const gchar *name, const gchar *text)
{
  gchar *path = g_build_filename (scratch->folder, name, NULL);

  fail_unless (g_file_set_contents (path, text, -1, NULL));
  g_ptr_array_add (scratch->paths, path);
  return path;
}

const gchar *
scratch_add_picture (
    Scratch *scratch, const gchar *name, const Picture *picture)
{
  const gchar *path = scratch_add (scratch, name, "");
  g_autoptr (GstBuffer) buffer = picture_to_buffer (picture);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (
      GDK_COLORSPACE_RGB, TRUE, 8, picture->width, picture->height);

  gst_buffer_extract (buffer, 0, gdk_pixbuf_get_pixels (pixbuf),
      gdk_pixbuf_get_byte_length (pixbuf));
  fail_unless (gdk_pixbuf_save (pixbuf, path, "png", NULL, NULL));
  return path;
}
