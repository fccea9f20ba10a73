/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A card for each effect, in the order of the chain, which it keeps in step. */

#pragma once

#include <gtk/gtk.h>

#include "chain.h"

GtkWidget *sidebar_new (Chain *chain);

/* Appends an element of the factory @name; FALSE if the plugin has none. */
gboolean sidebar_add (GtkWidget *sidebar, const gchar *name);

/* The effects in order, without references. */
GPtrArray *sidebar_get_effects (GtkWidget *sidebar);
