/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Formulas that several suites need, in float64. */

#pragma once

#include "support/picture.h"

/* Linear light from a stored value, and back. */
typedef struct
{
  gdouble (*decode) (gdouble value);
  gdouble (*encode) (gdouble light);
} Curve;

extern const Curve srgb_curve;

typedef struct
{
  gdouble sigma; /* of a Gaussian, or 0 for... */
  gint radius; /* ...a box */
  gboolean skip_x, skip_y;
  const Curve *curve; /* to blur in linear light */
  const Picture *weight; /* of a region, in red */
} Blur;

Picture *reference_blur (const Picture *in, Blur blur);

/* The alpha-weighed mean of the part of a box that is in the picture. */
Color reference_mean (
    const Picture *in, gint left, gint top, gint width, gint height);

/* A Formula: ppsepia at its defaults. */
Color reference_sepia (const Picture *in, gint x, gint y, gconstpointer unused);

gdouble reference_smoothstep (gdouble from, gdouble to, gdouble value);
