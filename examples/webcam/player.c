/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "player.h"

#include "launch.h"

/* A segment seek ends with a message instead of EOS. The next one then needs
 * no flush, so the loop has no gap. */
static void
on_prerolled (Player *self)
{
  if (self->looping)
    return;
  self->looping = TRUE;

  g_autoptr (GstQuery) query = gst_query_new_latency ();
  gboolean live = FALSE;
  if (gst_pad_query (self->output, query))
    gst_query_parse_latency (query, &live, NULL, NULL);
  if (!live)
    gst_element_seek_simple (self->pipeline, GST_FORMAT_TIME,
        GST_SEEK_FLAG_SEGMENT | GST_SEEK_FLAG_FLUSH, 0);
}

static void
on_segment_done (Player *self)
{
  gst_element_seek_simple (
      self->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_SEGMENT, 0);
}

Player *
player_new (const gchar *source, GstElement *sink, GError **error)
{
  g_autoptr (GstElement) owned_sink = gst_object_ref_sink (sink);
  g_autofree gchar *text =
      g_strconcat (source, " ! capsfilter name=input caps=video/x-raw", NULL);
  GstElement *pipeline = launch_parse (text, error);

  if (!pipeline)
    return NULL;

  g_autoptr (GstElement) input =
      gst_bin_get_by_name (GST_BIN (pipeline), "input");
  GstElement *chain = g_object_new (TYPE_CHAIN, NULL);
  gst_bin_add_many (GST_BIN (pipeline), chain, sink, NULL);
  gst_element_link_many (input, chain, sink, NULL);

  /* A frame that is late, as when a new shader compiles, is still shown. */
  g_object_set (
      sink, "qos", FALSE, "max-lateness", G_GINT64_CONSTANT (-1), NULL);

  Player *self = g_new0 (Player, 1);
  self->pipeline = pipeline;
  self->chain = APP_CHAIN (chain);
  self->output = gst_element_get_static_pad (chain, "src");

  GstBus *bus = GST_ELEMENT_BUS (pipeline);
  gst_bus_add_signal_watch (bus);
  g_signal_connect_swapped (
      bus, "message::async-done", G_CALLBACK (on_prerolled), self);
  g_signal_connect_swapped (
      bus, "message::segment-done", G_CALLBACK (on_segment_done), self);
  return self;
}

void
player_start (Player *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  self->looping = FALSE;
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
}

void
player_free (Player *self)
{
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  gst_bus_remove_signal_watch (GST_ELEMENT_BUS (self->pipeline));
  gst_object_unref (self->output);
  gst_object_unref (self->pipeline);
  g_free (self);
}
