/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A live preview with a chain of effects to edit, record and copy. */

#include <glib-unix.h>

#include "launch.h"
#include "window.h"

#define DEFAULT_CAMERA "/dev/video0"

static int
fail (const gchar *message)
{
  gst_printerrln ("pp-webcam: %s", message);
  return 1;
}

/* Closing the window completes a recording. */
static gboolean
on_signal (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) effects = NULL;
  g_autofree gchar *folder = NULL;
  gboolean test_source = FALSE;
  const GOptionEntry options[] = {
    { "effect", 'e', 0, G_OPTION_ARG_STRING_ARRAY, &effects,
        "Start with this effect; may be repeated", "NAME" },
    { "folder", 'f', 0, G_OPTION_ARG_FILENAME, &folder,
        "Record into this folder, not the current one", "FOLDER" },
    { "test", 't', 0, G_OPTION_ARG_NONE, &test_source,
        "Show a test picture even if there is a camera", NULL },
    { 0 },
  };

  gst_init (&argc, &argv);
  if (!gtk_init_with_args (
          &argc, &argv, "[FILE | /dev/videoN]", options, NULL, &error))
    return fail (error ? error->message : "There is no display");
  if (argc > 2)
    return fail ("Give one file or camera at most");
  if (!gst_registry_check_feature_version (
          gst_registry_get (), "ppedge", 1, 0, 0))
    return fail ("The plugin pp is neither installed nor in GST_PLUGIN_PATH");

  const gchar *path = argv[1];
  if (!path && !test_source && g_file_test (DEFAULT_CAMERA, G_FILE_TEST_EXISTS))
    path = DEFAULT_CAMERA;
  if (!folder)
    folder = g_get_current_dir ();

  g_autofree gchar *source = launch_source (path);
  GtkWidget *window =
      window_new (source, (const gchar *const *) effects, folder, &error);
  if (!window)
    return fail (error->message);

  g_signal_connect (window, "destroy", G_CALLBACK (gtk_main_quit), NULL);
  g_unix_signal_add (SIGINT, on_signal, window);
  g_unix_signal_add (SIGTERM, on_signal, window);
  gtk_main ();
  return 0;
}
