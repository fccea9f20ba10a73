/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The webcam app in a real window, judged by what is on the screen. */

#include "window.h"

#include <glib/gstdio.h>

#include "controls.h"
#include "launch.h"
#include "support/rig.h"

/* Only so that a failure ends; no test depends on how long it takes. */
#define PATIENCE (60 * G_TIME_SPAN_SECOND)

#define RED                                                                    \
  "videotestsrc is-live=true pattern=red ! "                                   \
  "video/x-raw,format=RGBA,width=64,height=48"

typedef struct
{
  const gchar *name;
  GtkWidget *found;
} Search;

static void
visit (GtkWidget *widget, gpointer data)
{
  Search *search = data;

  if (g_str_equal (gtk_widget_get_name (widget), search->name))
    search->found = widget;
  else if (GTK_IS_EXPANDER (widget))
    visit (gtk_bin_get_child (GTK_BIN (widget)), search);
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), visit, search);
}

static gpointer
find (gpointer parent, const gchar *name)
{
  Search search = { name };

  visit (parent, &search);
  fail_unless (search.found, "no widget is named %s", name);
  return search.found;
}

static void
add (GtkWidget *window, const gchar *effect)
{
  gtk_menu_item_activate (
      find (gtk_menu_button_get_popup (find (window, "add")), effect));
}

static void
type (GtkEntry *entry, const gchar *text)
{
  gtk_entry_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static void
run_a_moment (void)
{
  g_usleep (10000);
  for (gint i = 0; i < 20; i++)
    g_main_context_iteration (NULL, FALSE);
}

static void
expect_color (GtkWidget *window, gint r, gint g, gint b)
{
  GtkWidget *preview = find (window, "preview");
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  GtkAllocation box;
  gint x, y;

  for (;;) {
    run_a_moment ();
    gtk_widget_get_allocation (preview, &box);
    gdk_window_get_origin (gtk_widget_get_window (preview), &x, &y);

    g_autoptr (GdkPixbuf) shot =
        gdk_pixbuf_get_from_window (gdk_get_default_root_window (),
            x + box.width / 2, y + box.height / 2, 1, 1);
    const guint8 *p = gdk_pixbuf_read_pixels (shot);
    if (ABS (p[0] - r) <= 1 && ABS (p[1] - g) <= 1 && ABS (p[2] - b) <= 1)
      return;
    fail_unless (g_get_monotonic_time () < deadline,
        "the screen shows %d %d %d, not %d %d %d", p[0], p[1], p[2], r, g, b);
  }
}

static const gchar *
expect_notice (GtkWidget *window, const gchar *text)
{
  GtkLabel *label = find (window, "message");
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  while (!strstr (gtk_label_get_text (label), text)) {
    fail_unless (g_get_monotonic_time () < deadline,
        "the notice says \"%s\", not \"%s\"", gtk_label_get_text (label), text);
    run_a_moment ();
  }
  return gtk_label_get_text (label);
}

static GtkWidget *
open_window (const gchar *source, const gchar *folder)
{
  gtk_init (NULL, NULL);

  GtkWidget *window = window_new (source, NULL, folder, NULL);
  fail_unless (window);
  return window;
}

GST_START_TEST (test_edits_show_on_the_screen)
{
  GtkWidget *window = open_window (RED, ".");

  expect_color (window, 255, 0, 0);
  add (window, "ppcolormatrix");
  type (find (window, "matrix"), "<0,0,1, 0,1,0, 1,0,0>");
  expect_color (window, 0, 0, 255);
  add (window, "ppgrayscale");
  expect_color (window, 29, 29, 29);

  GtkWidget *grey = find (window, "ppgrayscale");
  gtk_button_clicked (find (grey, "Earlier"));
  expect_color (window, 76, 76, 76);
  gtk_combo_box_set_active_id (find (grey, "method"), "average");
  expect_color (window, 85, 85, 85);
  gtk_spin_button_set_value (find (grey, "mix"), 0.4);
  expect_color (window, 34, 34, 187);

  gtk_button_clicked (find (window, "copy"));
  g_autofree gchar *line =
      gtk_clipboard_wait_for_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD));
  fail_unless (g_pattern_match_simple ("gst-launch-1.0 " RED
                                       " ! videoconvert ! ppgrayscale mix=0.4 "
                                       "method=average ! ppcolormatrix "
                                       "matrix='\"<*>\"' ! glimagesink",
                   line),
      "%s", line);

  gtk_button_clicked (find (grey, "Later"));
  gtk_switch_set_active (find (grey, "enabled"), FALSE);
  expect_color (window, 0, 0, 255);
  gtk_button_clicked (find (find (window, "ppcolormatrix"), "Remove"));
  expect_color (window, 255, 0, 0);
  gtk_button_clicked (find (grey, "Remove"));

  add (window, "ppedge");
  gtk_combo_box_set_active_id (find (window, "mode"), "ink");
  gtk_color_chooser_set_rgba (
      find (window, "background-color"), &(GdkRGBA){ 0.2, 0.4, 0.8, 1 });
  expect_color (window, 51, 102, 204);
  gtk_widget_destroy (window);
}
GST_END_TEST;

GST_START_TEST (test_every_property_has_a_control)
{
  GList *effects = list_effects ();

  gtk_init (NULL, NULL);
  fail_unless (effects);
  for (GList *l = effects; l; l = l->next) {
    g_autoptr (GstElement) effect = gst_element_factory_create (l->data, NULL);
    g_autoptr (GtkWidget) controls = g_object_ref_sink (controls_new (effect));
    g_autofree GParamSpec **specs =
        g_object_class_list_properties (G_OBJECT_GET_CLASS (effect), NULL);

    for (GParamSpec **spec = specs; *spec; spec++)
      if (is_setting (effect, *spec) && !g_str_equal ((*spec)->name, "enabled"))
        find (controls, (*spec)->name);
  }
  gst_plugin_feature_list_free (effects);
}
GST_END_TEST;

GST_START_TEST (test_record)
{
  g_autofree gchar *folder = g_dir_make_tmp (NULL, NULL);
  GtkWidget *window = open_window (RED, folder);

  expect_color (window, 255, 0, 0);
  gtk_button_clicked (find (window, "record"));
  add (window, "ppgrayscale");
  expect_color (window, 76, 76, 76);
  gtk_button_clicked (find (window, "record"));

  g_autofree gchar *path =
      g_strdup (strchr (expect_notice (window, "Saved"), '/'));
  g_autofree gchar *last = g_build_filename (folder, "last", NULL);
  g_autofree gchar *pixels = NULL;
  gtk_widget_destroy (window);
  fail_if (
      play ("filesrc location=%s ! matroskademux ! vp8dec ! videoconvert ! "
            "video/x-raw,format=RGB ! multifilesink location=%s",
          path, last));
  fail_unless (g_file_get_contents (last, &pixels, NULL, NULL));
  for (gint i = 0; i < 3; i++)
    fail_unless (ABS (pixels[i] - 76) <= 3, "recorded %d", pixels[i]);
  g_remove (last);
  g_remove (path);
  g_rmdir (folder);
}
GST_END_TEST;

GST_START_TEST (test_problems_are_shown_and_survived)
{
  GtkWidget *window = open_window (RED, "/no/such/folder");

  expect_color (window, 255, 0, 0);
  gtk_button_clicked (find (window, "record"));
  expect_notice (window, "/no/such/folder");
  fail_if (gtk_toggle_button_get_active (find (window, "record")));

  add (window, "ppcolormatrix");
  type (find (window, "matrix"), "<0,0,1, 0,1,0, 1,0,0>");
  expect_color (window, 0, 0, 255);
  type (find (window, "matrix"), "<1,2>");
  expect_notice (window, "but has 2");
  gtk_widget_destroy (window);
}
GST_END_TEST;

GST_START_TEST (test_restart_after_an_error)
{
  g_autofree gchar *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree gchar *path = g_build_filename (folder, "late.mkv", NULL);
  g_autofree gchar *source = launch_source (path);
  GtkWidget *window = open_window (source, folder);

  expect_notice (window, path);
  fail_unless (gtk_widget_get_visible (find (window, "restart")));
  fail_if (play (
      "audiotestsrc num-buffers=2 ! matroskamux ! filesink location=%s", path));
  gtk_button_clicked (find (window, "restart"));
  expect_notice (window, "no video");

  fail_if (play ("videotestsrc pattern=red num-buffers=30 ! "
                 "video/x-raw,format=RGB,width=64,height=48 ! "
                 "matroskamux ! filesink location=%s",
      path));
  add (window, "ppgrayscale");
  gtk_button_clicked (find (window, "restart"));
  expect_color (window, 76, 76, 76);
  gtk_widget_destroy (window);
  g_remove (path);
  g_rmdir (folder);
}
GST_END_TEST;

static Suite *
window_suite (void)
{
  TCase *tc;
  Suite *suite = suite_new ("window", &tc);

  tcase_add_test (tc, test_edits_show_on_the_screen);
  tcase_add_test (tc, test_every_property_has_a_control);
  tcase_add_test (tc, test_record);
  tcase_add_test (tc, test_problems_are_shown_and_survived);
  tcase_add_test (tc, test_restart_after_an_error);
  return suite;
}

GST_CHECK_MAIN (window);
