/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "config.h"
#include "effects/list.h"
#include "element/element.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_pp_element_register_all (plugin, gst_pp_effects);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, pp,
    "Real-time video post-processing on the GPU", plugin_init, VERSION, "LGPL",
    PACKAGE, "Unknown package origin")
