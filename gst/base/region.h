/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns the `region` properties into a weight for each pixel. */

#pragma once

#include "base/boxes.h"

G_BEGIN_DECLS

/* Whether the region is known to hold no pixel. */
gboolean gst_pp_region_is_empty (const GstPpFrame *frame);

/* The box of region=rectangle and region=ellipse. */
GstPpBox gst_pp_region_box (const GstPpFrame *frame);

/* Sets frame->weight, and for region=alpha makes frame->input opaque. */
gboolean gst_pp_region_prepare (GstPpFrame *frame);

G_END_DECLS
