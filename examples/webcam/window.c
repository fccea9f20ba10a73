/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "window.h"

#include "controls.h"
#include "launch.h"
#include "player.h"
#include "recorder.h"
#include "sidebar.h"

typedef struct
{
  GtkBuilder *ui;
  GtkWidget *sidebar, *restart;
  Player *player;
  Recorder *recorder;
  gchar *source, *folder, *recording;
} Window;

static gpointer
get (Window *self, const gchar *id)
{
  return gtk_builder_get_object (self->ui, id);
}

static void G_GNUC_PRINTF (3, 4)
    notify (Window *self, GtkMessageType type, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree gchar *text = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_label_set_text (get (self, "message"), text);
  g_object_set (
      get (self, "notice"), "message-type", type, "revealed", TRUE, NULL);
}

static gboolean
stop_recording (gpointer self)
{
  gtk_toggle_button_set_active (get (self, "record"), FALSE);
  return G_SOURCE_REMOVE;
}

static gchar *
new_recording_path (const gchar *folder)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree gchar *time = g_date_time_format (now, "%F-%H%M%S");
  gchar *path = g_strdup_printf ("%s/pp-%s.webm", folder, time);

  for (guint n = 2; g_file_test (path, G_FILE_TEST_EXISTS); n++) {
    g_free (path);
    path = g_strdup_printf ("%s/pp-%s-%u.webm", folder, time, n);
  }
  return path;
}

static void
on_record (Window *self, GtkToggleButton *button)
{
  g_autoptr (GError) error = NULL;

  if (gtk_toggle_button_get_active (button)) {
    g_free (self->recording);
    self->recording = new_recording_path (self->folder);
    self->recorder = recorder_start (
        self->player->output, self->recording, stop_recording, self, &error);
  } else if (self->recorder &&
      recorder_finish (g_steal_pointer (&self->recorder), &error)) {
    notify (self, GTK_MESSAGE_INFO, "Saved %s", self->recording);
  }
  if (error) {
    notify (self, GTK_MESSAGE_ERROR, "Cannot record: %s", error->message);
    stop_recording (self);
  }

  gtk_button_set_label (
      GTK_BUTTON (button), self->recorder ? "Stop _recording" : "_Record");
}

static void
on_copy (Window *self)
{
  g_autoptr (GPtrArray) effects = sidebar_get_effects (self->sidebar);
  g_autofree gchar *line = launch_line (self->source, effects);

  gtk_clipboard_set_text (
      gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), line, -1);
  notify (self, GTK_MESSAGE_INFO, "Copied: %s", line);
}

static void
on_add (Window *self, GtkWidget *item)
{
  sidebar_add (self->sidebar, gtk_widget_get_name (item));
}

static void
set_stopped (Window *self, gboolean stopped)
{
  gtk_widget_set_visible (self->restart, stopped);
  gtk_widget_set_sensitive (get (self, "record"), !stopped);
  gtk_info_bar_set_show_close_button (get (self, "notice"), !stopped);
}

/* Stopping also discards the vaguer errors that follow the first. */
static void
halt (Window *self)
{
  stop_recording (self);
  set_stopped (self, TRUE);
  gst_element_set_state (self->player->pipeline, GST_STATE_NULL);
}

static void
on_warning (Window *self, GstMessage *message)
{
  g_autoptr (GError) error = NULL;

  gst_message_parse_warning (message, &error, NULL);
  if (g_error_matches (error, GST_PARSE_ERROR, GST_PARSE_ERROR_DELAYED_LINK)) {
    halt (self);
    notify (
        self, GTK_MESSAGE_ERROR, "There is no video here that can be decoded.");
  } else {
    notify (self, GTK_MESSAGE_WARNING, "%s: %s", GST_MESSAGE_SRC_NAME (message),
        error->message);
  }
}

static void
on_error (Window *self, GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  g_autofree gchar *debug = NULL;

  halt (self);
  gst_message_parse_error (message, &error, &debug);

  /* After its first line, the debug text names the file or the cause. */
  const gchar *cause = debug ? strchr (debug, '\n') : NULL;
  notify (self, GTK_MESSAGE_ERROR, "%s: %s%s", GST_MESSAGE_SRC_NAME (message),
      error->message, cause ? cause : "");
}

static void
on_end (Window *self)
{
  stop_recording (self);
  set_stopped (self, TRUE);
  notify (self, GTK_MESSAGE_INFO, "The video has ended.");
}

static void
on_response (Window *self, gint response)
{
  gtk_info_bar_set_revealed (get (self, "notice"), FALSE);
  if (response == GTK_RESPONSE_OK) {
    set_stopped (self, FALSE);
    player_start (self->player);
  }
}

static void
on_destroy (Window *self)
{
  stop_recording (self);
  player_free (self->player);
  g_object_unref (self->ui);
  g_free (self->source);
  g_free (self->folder);
  g_free (self->recording);
  g_free (self);
}

static void
fill_menu (Window *self)
{
  GList *effects = list_effects ();

  for (GList *l = effects; l; l = l->next)
    gtk_container_add (get (self, "menu"),
        g_object_connect (
            g_object_new (GTK_TYPE_MENU_ITEM, "name", GST_OBJECT_NAME (l->data),
                "label", gst_element_factory_get_longname (l->data),
                "tooltip-text", gst_element_factory_get_description (l->data),
                "visible", TRUE, NULL),
            "swapped-signal::activate", on_add, self, NULL));
  gst_plugin_feature_list_free (effects);
}

static void
build (Window *self, GstElement *sink)
{
  g_autoptr (GtkWidget) preview = NULL;

  self->ui = gtk_builder_new_from_resource ("/webcam/window.ui");
  self->sidebar = sidebar_new (self->player->chain);
  self->restart = gtk_info_bar_add_button (
      get (self, "notice"), "Re_start", GTK_RESPONSE_OK);
  g_object_get (sink, "widget", &preview, NULL);
  gtk_widget_set_name (preview, "preview");
  gtk_widget_set_name (self->restart, "restart");
  gtk_container_add (get (self, "stage"), preview);
  gtk_container_add (get (self, "scroller"), self->sidebar);
  fill_menu (self);

  g_signal_connect_swapped (
      get (self, "record"), "toggled", G_CALLBACK (on_record), self);
  g_signal_connect_swapped (
      get (self, "copy"), "clicked", G_CALLBACK (on_copy), self);
  g_signal_connect_swapped (
      get (self, "notice"), "response", G_CALLBACK (on_response), self);
  g_signal_connect_swapped (
      get (self, "window"), "destroy", G_CALLBACK (on_destroy), self);
  g_object_connect (GST_ELEMENT_BUS (self->player->pipeline),
      "swapped-signal::message::warning", on_warning, self,
      "swapped-signal::message::error", on_error, self,
      "swapped-signal::message::eos", on_end, self, NULL);
}

GtkWidget *
window_new (const gchar *source, const gchar *const *effects,
    const gchar *folder, GError **error)
{
  GstElement *sink = gst_parse_launch ("gtksink", error);
  Player *player = sink ? player_new (source, sink, error) : NULL;

  if (!player)
    return NULL;

  Window *self = g_new0 (Window, 1);
  self->player = player;
  self->source = g_strdup (source);
  self->folder = g_strdup (folder);
  build (self, sink);

  GtkWidget *window = get (self, "window");
  for (const gchar *const *name = effects; name && *name; name++)
    if (!sidebar_add (self->sidebar, *name)) {
      g_set_error (error, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN,
          "There is no effect \"%s\"; gst-inspect-1.0 pp lists them", *name);
      gtk_widget_destroy (window);
      return NULL;
    }

  gtk_widget_show_all (window);
  set_stopped (self, FALSE);
  player_start (player);
  return window;
}
