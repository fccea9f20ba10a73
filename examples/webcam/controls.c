/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "controls.h"

#include <math.h>

#include "launch.h"

/* The widgets' names are those of the properties that they set. */
#define PROPERTY(widget) gtk_widget_get_name (GTK_WIDGET (widget))

static gboolean
slider_from_number (
    GBinding *binding, const GValue *from, GValue *to, gpointer data)
{
  g_value_set_double (to, asinh (g_value_get_double (from)));
  return TRUE;
}

static gboolean
slider_to_number (
    GBinding *binding, const GValue *from, GValue *to, gpointer data)
{
  g_value_set_double (to, sinh (g_value_get_double (from)));
  return TRUE;
}

static void
on_number (GtkSpinButton *spin, GObject *effect)
{
  g_auto (GValue) value = G_VALUE_INIT;
  gdouble scale = pow (10, gtk_spin_button_get_digits (spin));

  /* What is shown is what is set. */
  g_value_set_double (g_value_init (&value, G_TYPE_DOUBLE),
      round (gtk_spin_button_get_value (spin) * scale) / scale);
  g_object_set_property (effect, PROPERTY (spin), &value);
}

/* The slider is linear up to 1 and logarithmic beyond, which suits both a
 * fraction and a size from 0 to 512. */
static GtkWidget *
number_new (GstElement *effect, const gchar *name, gdouble value, gdouble min,
    gdouble max, gboolean whole)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkAdjustment *number =
      gtk_adjustment_new (value, min, max, whole || max > 16 ? 1 : 0.01, 0, 0);
  GtkAdjustment *position =
      gtk_adjustment_new (0, asinh (min), asinh (max), 0.01, 0.1, 0);
  GtkWidget *spin = gtk_spin_button_new (number, 1, whole ? 0 : 3);
  GtkWidget *slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, position);

  gtk_scale_set_draw_value (GTK_SCALE (slider), FALSE);
  gtk_entry_set_width_chars (GTK_ENTRY (spin), 7);
  gtk_widget_set_name (spin, name);
  g_object_bind_property_full (number, "value", position, "value",
      G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, slider_from_number,
      slider_to_number, NULL, NULL);
  g_signal_connect_object (
      spin, "value-changed", G_CALLBACK (on_number), effect, 0);
  gtk_box_pack_start (GTK_BOX (box), slider, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (box), spin, FALSE, FALSE, 0);
  return box;
}

GtkWidget *
switch_new (GstElement *effect, const gchar *name)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "name", name, "halign",
      GTK_ALIGN_END, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_bind_property (effect, name, toggle, "active",
      G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return toggle;
}

static void
on_choice (GtkComboBox *combo, GObject *effect)
{
  gst_util_set_object_arg (
      effect, PROPERTY (combo), gtk_combo_box_get_active_id (combo));
}

static GtkWidget *
choice_new (GstElement *effect, GParamSpec *spec, const gchar *nick)
{
  GtkWidget *combo =
      g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "name", spec->name, NULL);

  for (const GEnumValue *v = G_PARAM_SPEC_ENUM (spec)->enum_class->values;
       v->value_nick; v++)
    gtk_combo_box_text_append (
        GTK_COMBO_BOX_TEXT (combo), v->value_nick, v->value_nick);
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), nick);
  g_signal_connect_object (combo, "changed", G_CALLBACK (on_choice), effect, 0);
  return combo;
}

static void
on_color (GtkColorChooser *button, GParamSpec *spec, GObject *effect)
{
  GdkRGBA c;

  gtk_color_chooser_get_rgba (button, &c);
  g_object_set (effect, PROPERTY (button),
      (guint) (lround (c.alpha * 255) << 24 | lround (c.red * 255) << 16 |
          lround (c.green * 255) << 8 | lround (c.blue * 255)),
      NULL);
}

static GtkWidget *
color_new (GstElement *effect, const gchar *name, guint argb)
{
  GdkRGBA color = { (argb >> 16 & 255) / 255.0, (argb >> 8 & 255) / 255.0,
    (argb & 255) / 255.0, (argb >> 24) / 255.0 };
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "name", name,
      "use-alpha", TRUE, "show-editor", TRUE, "rgba", &color, NULL);

  g_signal_connect_object (
      button, "notify::rgba", G_CALLBACK (on_color), effect, 0);
  return button;
}

/* Empty text unsets the property. */
static void
on_text (GtkEntry *entry, GObject *effect)
{
  GParamSpec *spec = g_object_class_find_property (
      G_OBJECT_GET_CLASS (effect), PROPERTY (entry));
  const gchar *text = gtk_entry_get_text (entry);
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, spec->value_type);
  gboolean ok = !*text || gst_value_deserialize (&value, text);
  gtk_entry_set_icon_from_icon_name (
      entry, GTK_ENTRY_ICON_PRIMARY, ok ? NULL : "dialog-error-symbolic");
  if (ok)
    g_object_set_property (effect, spec->name, &value);
  else
    gtk_entry_set_icon_tooltip_text (entry, GTK_ENTRY_ICON_PRIMARY,
        "Write a list as <1,0,0.5>, and a structure as name,field=1");
}

static void
on_browse (GtkEntry *entry)
{
  g_autoptr (GtkFileChooserNative) dialog = gtk_file_chooser_native_new (NULL,
      GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (entry))),
      GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) != GTK_RESPONSE_ACCEPT)
    return;

  g_autofree gchar *path =
      gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (dialog));
  gtk_entry_set_text (entry, path);
  gtk_widget_activate (GTK_WIDGET (entry));
}

static GtkWidget *
text_new (GstElement *effect, const gchar *name, const gchar *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", name, "text", text,
      "placeholder-text", "Type, then press Enter", NULL);

  g_signal_connect_object (entry, "activate", G_CALLBACK (on_text), effect, 0);
  if (g_str_has_suffix (name, "location") || g_str_has_suffix (name, "-map")) {
    gtk_entry_set_icon_from_icon_name (
        GTK_ENTRY (entry), GTK_ENTRY_ICON_SECONDARY, "document-open-symbolic");
    g_signal_connect (entry, "icon-release", G_CALLBACK (on_browse), NULL);
  }
  return entry;
}

static GtkWidget *
control_new (GstElement *effect, GParamSpec *spec)
{
  g_autofree gchar *text = launch_value (effect, spec);
  gdouble number = g_ascii_strtod (text, NULL);

  switch (G_TYPE_FUNDAMENTAL (spec->value_type)) {
    case G_TYPE_DOUBLE:
      return number_new (effect, spec->name, number,
          G_PARAM_SPEC_DOUBLE (spec)->minimum,
          G_PARAM_SPEC_DOUBLE (spec)->maximum, FALSE);
    case G_TYPE_INT:
      return number_new (effect, spec->name, number,
          G_PARAM_SPEC_INT (spec)->minimum, G_PARAM_SPEC_INT (spec)->maximum,
          TRUE);
    case G_TYPE_BOOLEAN:
      return switch_new (effect, spec->name);
    case G_TYPE_ENUM:
      return choice_new (effect, spec, text);
    case G_TYPE_UINT:
      return color_new (effect, spec->name, (guint) number);
    default:
      return text_new (effect, spec->name, text);
  }
}

GList *
list_effects (void)
{
  return g_list_sort (
      gst_registry_get_feature_list_by_plugin (gst_registry_get (), "pp"),
      gst_plugin_feature_rank_compare_func);
}

static gboolean
is_common (const gchar *property)
{
  GList *effects = list_effects ();
  gboolean common = TRUE;

  for (GList *l = effects; l && common; l = l->next) {
    GObjectClass *klass =
        g_type_class_ref (gst_element_factory_get_element_type (l->data));

    common = g_object_class_find_property (klass, property) != NULL;
    g_type_class_unref (klass);
  }
  gst_plugin_feature_list_free (effects);
  return common;
}

static GtkWidget *
grid_new (GstElement *effect, gboolean common)
{
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (effect), NULL);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4,
      "column-spacing", 8, "margin-top", 6, NULL);

  for (gint i = 0; specs[i]; i++) {
    if (!is_setting (effect, specs[i]) ||
        g_str_equal (specs[i]->name, "enabled") ||
        is_common (specs[i]->name) != common)
      continue;

    const gchar *blurb = g_param_spec_get_blurb (specs[i]);
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", specs[i]->name,
        "xalign", 0.0, "tooltip-text", blurb, NULL);
    GtkWidget *control = control_new (effect, specs[i]);

    g_object_set (control, "hexpand", TRUE, "tooltip-text", blurb, NULL);
    gtk_grid_attach (GTK_GRID (grid), label, 0, i, 1, 1);
    gtk_grid_attach (GTK_GRID (grid), control, 1, i, 1, 1);
  }
  return grid;
}

GtkWidget *
controls_new (GstElement *effect)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *more = gtk_expander_new ("Mix, region and keyframes");

  gtk_container_add (GTK_CONTAINER (more), grid_new (effect, TRUE));
  gtk_container_add (GTK_CONTAINER (box), grid_new (effect, FALSE));
  gtk_container_add (GTK_CONTAINER (box), more);
  return box;
}
