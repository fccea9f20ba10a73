/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/reference.h"

static gdouble
srgb_decode (gdouble v)
{
  return v <= 0.04045 ? v / 12.92 : pow ((v + 0.055) / 1.055, 2.4);
}

static gdouble
srgb_encode (gdouble l)
{
  return l <= 0.0031308 ? 12.92 * l : 1.055 * pow (l, 1 / 2.4) - 0.055;
}

const Curve srgb_curve = { srgb_decode, srgb_encode };

/* Taps beyond the border all fall on the edge pixel, so they are merged. */
static void
convolve_axis (Picture *picture, const Blur *blur, gboolean vertical)
{
  gint radius = blur->sigma > 0 ? (gint) ceil (6 * blur->sigma) : blur->radius;
  gint length = vertical ? picture->height : picture->width;
  g_autoptr (Picture) in = g_memdup2 (picture,
      sizeof (Picture) + sizeof (Color) * picture->width * picture->height);

  for (gint at = 0; at < length; at++) {
    g_autofree gdouble *weights = g_new0 (gdouble, length);
    gdouble total = 0;

    for (gint i = -radius; i <= radius; i++) {
      gdouble weight = blur->sigma > 0
          ? exp (-0.5 * i * i / (blur->sigma * blur->sigma))
          : 1;

      weights[CLAMP (at + i, 0, length - 1)] += weight;
      total += weight;
    }
    for (gint line = 0; line < (vertical ? picture->width : picture->height);
         line++) {
      Color sum = { 0 };

      for (gint i = MAX (at - radius, 0); i <= MIN (at + radius, length - 1);
           i++)
        for (gint c = 0; c < 4; c++)
          sum.c[c] += weights[i] / total *
              (vertical ? PIXEL (in, line, i) : PIXEL (in, i, line)).c[c];
      *(vertical ? &PIXEL (picture, line, at) : &PIXEL (picture, at, line)) =
          sum;
    }
  }
}

static void
convolve (Picture *picture, const Blur *blur)
{
  if (!blur->skip_x)
    convolve_axis (picture, blur, FALSE);
  if (!blur->skip_y)
    convolve_axis (picture, blur, TRUE);
}

Picture *
reference_blur (const Picture *in, Blur blur)
{
  g_autoptr (Picture) weights =
      picture_new (in->width, in->height, color_grey (1, 1));
  Picture *out = picture_new (in->width, in->height, color_grey (0, 0));

  FOR_EACH_PIXEL (in, x, y) {
    Color color = PIXEL (in, x, y);

    if (blur.weight)
      PIXEL (weights, x, y) = PIXEL (blur.weight, x, y);
    for (gint c = 0; blur.curve && c < 3; c++)
      color.c[c] = blur.curve->decode (color.c[c]);
    color.c[3] *= PIXEL (weights, x, y).c[0];
    PIXEL (out, x, y) = color_premultiply (color);
  }
  convolve (out, &blur);
  if (blur.weight)
    convolve (weights, &blur);

  FOR_EACH_PIXEL (in, x, y) {
    Color color = color_unpremultiply (PIXEL (out, x, y));

    for (gint c = 0; blur.curve && c < 3; c++)
      color.c[c] = blur.curve->encode (color.c[c]);
    color.c[3] /= MAX (PIXEL (weights, x, y).c[0], 1e-300);
    PIXEL (out, x, y) = color;
  }
  return out;
}

Color
reference_mean (const Picture *in, gint left, gint top, gint width, gint height)
{
  Color mean = { 0 };
  gint n = 0;

  for (gint y = MAX (top, 0); y < MIN (top + height, in->height); y++)
    for (gint x = MAX (left, 0); x < MIN (left + width, in->width); x++)
      mean = color_mix (mean, color_premultiply (PIXEL (in, x, y)), 1.0 / ++n);
  return color_unpremultiply (mean);
}

Color
reference_sepia (const Picture *in, gint x, gint y, gconstpointer unused)
{
  const gdouble *c = PIXEL (in, x, y).c;

  return (Color){ { 0.393 * c[0] + 0.769 * c[1] + 0.189 * c[2],
      0.349 * c[0] + 0.686 * c[1] + 0.168 * c[2],
      0.272 * c[0] + 0.534 * c[1] + 0.131 * c[2], c[3] } };
}

gdouble
reference_smoothstep (gdouble from, gdouble to, gdouble value)
{
  gdouble t = CLAMP ((value - from) / (to - from), 0, 1);

  return t * t * (3 - 2 * t);
}
