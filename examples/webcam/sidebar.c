/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sidebar.h"

#include "controls.h"

GtkWidget *
sidebar_new (Chain *chain)
{
  GtkWidget *sidebar = g_object_new (GTK_TYPE_BOX, "orientation",
      GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin", 8, NULL);

  g_object_set_data (G_OBJECT (sidebar), "chain", chain);
  return sidebar;
}

GPtrArray *
sidebar_get_effects (GtkWidget *sidebar)
{
  g_autoptr (GList) cards =
      gtk_container_get_children (GTK_CONTAINER (sidebar));
  GPtrArray *effects = g_ptr_array_new ();

  for (GList *card = cards; card; card = card->next)
    g_ptr_array_add (effects, g_object_get_data (card->data, "effect"));
  return effects;
}

static void
update_chain (GtkWidget *sidebar)
{
  g_autoptr (GPtrArray) effects = sidebar_get_effects (sidebar);

  chain_set_effects (g_object_get_data (G_OBJECT (sidebar), "chain"), effects);
}

static void
move (GtkWidget *card, gint step)
{
  GtkWidget *sidebar = gtk_widget_get_parent (card);
  gint position;

  gtk_container_child_get (
      GTK_CONTAINER (sidebar), card, "position", &position, NULL);
  gtk_box_reorder_child (GTK_BOX (sidebar), card, MAX (position + step, 0));
  update_chain (sidebar);
}

static void
on_up (GtkWidget *card)
{
  move (card, -1);
}

static void
on_down (GtkWidget *card)
{
  move (card, 1);
}

static void
on_remove (GtkWidget *card)
{
  GtkWidget *sidebar = gtk_widget_get_parent (card);

  gtk_widget_destroy (card);
  update_chain (sidebar);
}

static GtkWidget *
button_new (GtkWidget *card, const gchar *icon, const gchar *name,
    void (*on_click) (GtkWidget *card))
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_MENU);

  g_object_set (button, "name", name, "tooltip-text", name, "relief",
      GTK_RELIEF_NONE, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_click), card);
  return button;
}

static GtkWidget *
heading_new (GtkWidget *card, GstElement *effect)
{
  GtkContainer *row = g_object_new (GTK_TYPE_BOX, "spacing", 2, NULL);
  g_autofree gchar *title = g_markup_printf_escaped ("<b>%s</b>",
      gst_element_get_metadata (effect, GST_ELEMENT_METADATA_LONGNAME));

  gtk_container_add (row,
      g_object_new (GTK_TYPE_LABEL, "label", title, "use-markup", TRUE,
          "xalign", 0.0, "hexpand", TRUE, NULL));
  gtk_container_add (row, switch_new (effect, "enabled"));
  gtk_container_add (
      row, button_new (card, "go-up-symbolic", "Earlier", on_up));
  gtk_container_add (
      row, button_new (card, "go-down-symbolic", "Later", on_down));
  gtk_container_add (
      row, button_new (card, "user-trash-symbolic", "Remove", on_remove));
  return GTK_WIDGET (row);
}

gboolean
sidebar_add (GtkWidget *sidebar, const gchar *name)
{
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (name);

  if (!factory ||
      g_strcmp0 (
          gst_plugin_feature_get_plugin_name (GST_PLUGIN_FEATURE (factory)),
          "pp") != 0)
    return FALSE;

  GstElement *effect = gst_element_factory_create (factory, NULL);
  GtkWidget *card = g_object_new (GTK_TYPE_FRAME, "name", name, NULL);
  GtkContainer *box = g_object_new (
      GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin", 8, NULL);

  g_object_set_data_full (G_OBJECT (card), "effect",
      gst_object_ref_sink (effect), gst_object_unref);
  gtk_container_add (box, heading_new (card, effect));
  gtk_container_add (box, controls_new (effect));
  gtk_container_add (GTK_CONTAINER (card), GTK_WIDGET (box));
  gtk_container_add (GTK_CONTAINER (sidebar), card);
  gtk_widget_show_all (card);
  update_chain (sidebar);
  return TRUE;
}
