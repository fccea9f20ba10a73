/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GstPreset for our elements. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

void gst_pp_preset_interface_init (gpointer iface, gpointer data);

G_END_DECLS
