/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pictures in float64, for test input and for reference results. */

#pragma once

#include <gst/check/gstcheck.h>
#include <gst/video/video.h>
#include <math.h>

/* R'G'B'A from 0 to 1, with straight alpha. */
typedef struct
{
  gdouble c[4];
} Color;

typedef struct
{
  gint width, height;
  Color pixels[];
} Picture;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, g_free)

#define FOR_EACH_PIXEL(picture, x, y)                                          \
  for (gint y = 0; (y) < (picture)->height; (y)++)                             \
    for (gint x = 0; (x) < (picture)->width; (x)++)

#define PIXEL(picture, x, y)                                                   \
  ((picture)->pixels[(gsize) (y) * (picture)->width + (x)])

#define RGBA8(r, g, b, a)                                                      \
  ((Color){ { (r) / 255.0, (g) / 255.0, (b) / 255.0, (a) / 255.0 } })

Picture *picture_new (gint width, gint height, Color color);

/* Noise, stripes, a ramp and hard-edged blocks that touch the borders, in
 * 8-bit levels. With @alpha, that varies too and reaches 0. */
Picture *picture_new_pattern (
    gint width, gint height, guint32 seed, gboolean alpha);

/* The part of the box that is inside the picture becomes @color. */
void picture_fill (Picture *picture, gint left, gint top, gint width,
    gint height, Color color);

/* Beyond the border the edge pixel repeats. */
Color picture_at (const Picture *picture, gint x, gint y);

/* Bilinear and weighed by alpha; the centre of the first pixel is (0, 0). */
Color picture_sample (const Picture *picture, gdouble x, gdouble y);

/* The picture of func (@in, x, y, @data), clamped to 0..1. */
typedef Color (*Formula) (
    const Picture *in, gint x, gint y, gconstpointer data);
Picture *picture_map (const Picture *in, Formula func, gconstpointer data);

gdouble color_luma (Color color);
Color color_grey (gdouble value, gdouble alpha);
Color color_mix (Color a, Color b, gdouble t);
Color color_premultiply (Color color);
Color color_unpremultiply (Color color);

/* The largest difference in 8-bit levels. Where @expected would round to
 * fully transparent, its colour is invisible and only alpha counts. */
gdouble picture_difference (
    const Picture *actual, const Picture *expected, gint *x, gint *y);

/* Fails the test, naming @what and the worst pixel, beyond @levels. */
void assert_close (const Picture *actual, const Picture *expected,
    gdouble levels, const gchar *what);

/* To and from RGBA frames. */
GstBuffer *picture_to_buffer (const Picture *picture);
Picture *picture_from_buffer (GstBuffer *buffer, GstCaps *caps);
