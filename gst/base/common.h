/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parameters that every effect has. */

#pragma once

#include "base/param.h"

G_BEGIN_DECLS

typedef enum
{
  GST_PP_REGION_FRAME,
  GST_PP_REGION_RECTANGLE,
  GST_PP_REGION_ELLIPSE,
  GST_PP_REGION_ROI,
  GST_PP_REGION_ALPHA,
  GST_PP_REGION_IMAGE,
} GstPpRegion;

extern const GstPpParam gst_pp_common_params[];
extern const guint gst_pp_n_common_params;

G_END_DECLS
