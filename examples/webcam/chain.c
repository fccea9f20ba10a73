/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* queue ! videoconvert ! EFFECT ! ... ! capsfilter
 *
 * One thread carries a frame all the way from the queue to the end, and no
 * effect holds a frame back. So while the queue's source pad is idle the row
 * is empty, and there is nothing to drain before relinking. */

#include "chain.h"

struct _Chain
{
  GstBin parent;

  GstElement *queue, *first, *last;

  GMutex lock;
  GPtrArray *linked;
  GPtrArray *wanted; /* NULL once it is linked */
};

G_DEFINE_TYPE (Chain, chain, GST_TYPE_BIN)

/* What follows position @i of @row, where -1 is the converter. */
static GstElement *
after (Chain *self, GPtrArray *row, gint i)
{
  return i + 1 < (gint) row->len ? row->pdata[i + 1] : self->last;
}

static void
relink (Chain *self, GPtrArray *old, GPtrArray *row)
{
  gst_element_unlink (self->first, after (self, old, -1));
  for (guint i = 0; i < old->len; i++) {
    gst_element_unlink (old->pdata[i], after (self, old, i));
    if (!g_ptr_array_find (row, old->pdata[i], NULL)) {
      gst_bin_remove (GST_BIN (self), old->pdata[i]);
      gst_element_set_state (old->pdata[i], GST_STATE_NULL);
    }
  }

  for (guint i = 0; i < row->len; i++)
    if (!g_ptr_array_find (old, row->pdata[i], NULL)) {
      gst_bin_add (GST_BIN (self), row->pdata[i]);
      gst_element_sync_state_with_parent (row->pdata[i]);
    }
  gst_element_link (self->first, after (self, row, -1));
  for (guint i = 0; i < row->len; i++)
    gst_element_link (row->pdata[i], after (self, row, i));
}

static GstPadProbeReturn
on_idle (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Chain *self = data;

  g_mutex_lock (&self->lock);
  if (self->wanted) {
    relink (self, self->linked, self->wanted);
    g_ptr_array_unref (self->linked);
    self->linked = g_steal_pointer (&self->wanted);
  }
  g_mutex_unlock (&self->lock);
  return GST_PAD_PROBE_REMOVE;
}

void
chain_set_effects (Chain *self, GPtrArray *effects)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (self->queue, "src");
  GPtrArray *row = g_ptr_array_new_with_free_func (gst_object_unref);

  for (guint i = 0; i < effects->len; i++)
    g_ptr_array_add (row, gst_object_ref (effects->pdata[i]));

  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->wanted, g_ptr_array_unref);
  self->wanted = row;
  g_mutex_unlock (&self->lock);
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_IDLE, on_idle, self, NULL);
}

/* A camera that is asked to negotiate again may restart, and skip frames. */
static GstPadProbeReturn
drop_reconfigure (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  return GST_EVENT_TYPE (info->data) == GST_EVENT_RECONFIGURE
      ? GST_PAD_PROBE_DROP
      : GST_PAD_PROBE_OK;
}

static GstElement *
add (Chain *self, const gchar *description)
{
  GstElement *element = gst_parse_launch (description, NULL);

  gst_bin_add (GST_BIN (self), element);
  return element;
}

static void
chain_init (Chain *self)
{
  g_mutex_init (&self->lock);
  self->linked = g_ptr_array_new ();
  self->queue = add (self, "queue max-size-buffers=2");
  self->first = add (self, "videoconvert");
  self->last = add (self, "capsfilter caps=video/x-raw,format=BGRA");
  gst_element_link_many (self->queue, self->first, self->last, NULL);

  g_autoptr (GstPad) sink = gst_element_get_static_pad (self->queue, "sink");
  g_autoptr (GstPad) src = gst_element_get_static_pad (self->last, "src");
  gst_element_add_pad (GST_ELEMENT (self), gst_ghost_pad_new ("sink", sink));
  gst_element_add_pad (GST_ELEMENT (self), gst_ghost_pad_new ("src", src));
  gst_pad_add_probe (
      sink, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, drop_reconfigure, NULL, NULL);
}

static void
chain_finalize (GObject *object)
{
  Chain *self = APP_CHAIN (object);

  g_clear_pointer (&self->wanted, g_ptr_array_unref);
  g_ptr_array_unref (self->linked);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (chain_parent_class)->finalize (object);
}

static void
chain_class_init (ChainClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = chain_finalize;
}
