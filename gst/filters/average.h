/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What every blur has in common: colour is weighed by alpha and by the region,
 * so that neither transparency nor what lies outside bleeds in. */

#pragma once

#include "filters/transfer.h"

G_BEGIN_DECLS

/* For @transfer: average the values as they are stored. */
#define GST_PP_AS_STORED GST_VIDEO_TRANSFER_GAMMA10

/* A normalised linear filter that treats the four channels alike. */
typedef GstPpImage *(*GstPpAverageFunc) (GstPpImage *image, gconstpointer data);

/* @func over @image, with straight alpha in and out. @weight may be NULL. */
GstPpImage *gst_pp_average (GstPpImage *image, GstPpImage *weight,
    GstVideoTransferFunction transfer, GstPpAverageFunc func,
    gconstpointer data);

G_END_DECLS
