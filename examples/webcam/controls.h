/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Widgets for an effect's properties, made from their GParamSpecs alone. */

#pragma once

#include <gst/gst.h>
#include <gtk/gtk.h>

/* The effect's own properties, then those that all have, other than `enabled`.
 * The widget that holds a property's value is named after it. */
GtkWidget *controls_new (GstElement *effect);

GtkWidget *switch_new (GstElement *effect, const gchar *name);

/* The plugin's GstElementFactories, by name; gst_plugin_feature_list_free(). */
GList *list_effects (void);
