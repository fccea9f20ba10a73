/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Means over blocks of pixels, counted from the top left. A block that the
 * edge cuts short is the mean of the pixels that it has. */

#pragma once

#include "filters/direction.h"

G_BEGIN_DECLS

/* One texel for each @size pixels along @axis. */
GstPpImage *gst_pp_blocks_along (GstPpImage *image, gint size, GstPpAxis axis);

/* One texel for each square of @size, with premultiplied alpha. */
GstPpImage *gst_pp_blocks (GstPpImage *image, gint size);

/* The mean of the (2 @radius + 1) pixels around each, along @axis. */
GstPpImage *gst_pp_box_along (GstPpImage *image, gint radius, GstPpAxis axis);

G_END_DECLS
