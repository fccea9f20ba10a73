/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A wide blur halves the image until sigma is 1.5 to 3 texels, blurs there, and
 * expands with a cubic B-spline. Halving and expanding blur by a known amount,
 * which the small blur leaves out, so the result does not jump where the
 * number of halvings changes. */

#include "filters/gaussian.h"

#include <math.h>

#define SMALLEST_SIGMA_AFTER_HALVING 1.5
#define RADIUS_IN_SIGMAS 4.0
#define SHORT_REACH 12 /* the radius just before a halving */

/* Texels around each halved image, which hold what repeating the frame's edge
 * would give. Clamping a level itself is off by up to 120 8-bit levels. */
#define BORDER 2

#define LINE_RUN 8
#define SHORT_LINE_RUN 16
#define HALVE_RUN 4
#define EXPAND_RUN 16

GstPpImage *
gst_pp_gaussian_line (GstPpImage *image, gdouble sigma, GstPpAxis axis)
{
  gint radius = (gint) ceil (RADIUS_IN_SIGMAS * sigma);
  GstPpImage *line =
      gst_pp_image_new ("filters/gaussian-line", image->width, image->height);
  gdouble falloff = MAX (-0.5 / (sigma * sigma), -1000), total = 0;

  for (gint i = -radius; i <= radius; i++)
    total += exp (falloff * i * i);
  gst_pp_image_set_input (line, "source", image);
  gst_pp_image_set (line, "AXIS", axis);
  gst_pp_image_set (line, "u_radius", radius);
  gst_pp_image_set2 (line, "u_bell", falloff / G_LN2, -log2 (total));
  gst_pp_image_set_run (line, axis, LINE_RUN);
  line->taps = 2 * radius + 1;
  return line;
}

/* For a sigma up to SHORT_REACH / RADIUS_IN_SIGMAS. */
static GstPpImage *
short_line (GstPpImage *image, gdouble sigma, GstPpAxis axis)
{
  GstPpImage *line = gst_pp_gaussian_line (image, sigma, axis);

  gst_pp_image_set (line, "REACH", SHORT_REACH);
  gst_pp_image_set_run (line, axis, SHORT_LINE_RUN);
  return line;
}

static GstPpImage *
halve (GstPpImage *image, gint border, gboolean x, gboolean y)
{
  GstPpImage *half = gst_pp_image_new ("filters/halve",
      x ? (image->width + 1) / 2 - border + 2 * BORDER : image->width,
      y ? (image->height + 1) / 2 - border + 2 * BORDER : image->height);

  gst_pp_image_set_input (half, "source", image);
  gst_pp_image_set (half, "ALONG_X", x);
  gst_pp_image_set (half, "ALONG_Y", y);
  gst_pp_image_set (half, "u_start", border - 2 * BORDER - 1);
  if (y)
    gst_pp_image_set_run (half, GST_PP_AXIS_Y, HALVE_RUN);
  half->taps = 4;
  return half;
}

static GstPpImage *
expand (GstPpImage *level, gint width, gint height, gdouble factor, gboolean x,
    gboolean y)
{
  GstPpImage *image = gst_pp_image_new ("filters/expand", width, height);

  gst_pp_image_set_input (image, "u_level", level);
  gst_pp_image_set (image, "ALONG_X", x);
  gst_pp_image_set (image, "ALONG_Y", y);
  gst_pp_image_set2 (
      image, "u_to_level", 1 / factor, 0.5 / factor - 0.5 + BORDER);
  gst_pp_image_set2 (image, "u_texel", 1.0 / level->width, 1.0 / level->height);
  if (y)
    gst_pp_image_set_run (image, GST_PP_AXIS_Y, EXPAND_RUN);
  return image;
}

GstPpImage *
gst_pp_gaussian_filter (GstPpImage *image, gconstpointer data)
{
  const GstPpGaussian *gaussian = data;
  gboolean x = gst_pp_direction_has (gaussian->direction, GST_PP_AXIS_X);
  gboolean y = gst_pp_direction_has (gaussian->direction, GST_PP_AXIS_Y);
  gdouble smallest = SMALLEST_SIGMA_AFTER_HALVING * (gaussian->fine ? 2 : 1);
  gdouble sigma = gaussian->sigma;
  gint width = image->width, height = image->height, factor = 1;

  for (; sigma / (2 * factor) >= smallest; factor *= 2)
    image = halve (image, factor > 1 ? BORDER : 0, x, y);
  if (factor > 1) {
    gdouble square = (gdouble) factor * factor;
    sigma = sqrt (sigma * sigma - (square - 1) / 4 - square / 3) / factor;
  }

  for (GstPpAxis axis = GST_PP_AXIS_X; axis <= GST_PP_AXIS_Y; axis++)
    if (gst_pp_direction_has (gaussian->direction, axis))
      image = gaussian->fine ? gst_pp_gaussian_line (image, sigma, axis)
                             : short_line (image, sigma, axis);
  return factor > 1 ? expand (image, width, height, factor, x, y) : image;
}

GstPpImage *
gst_pp_gaussian (GstPpImage *image, gdouble sigma, GstPpDirection direction)
{
  return gst_pp_gaussian_filter (
      image, &(GstPpGaussian){ sigma, direction, FALSE });
}

GstPpImage *
gst_pp_gaussian_small (GstPpImage *image, gdouble sigma, gfloat to_texture[4])
{
  gint factor = 1;

  for (; sigma >= 1.5 * factor; factor *= 2)
    image = halve (image, factor > 1 ? BORDER : 0, TRUE, TRUE);
  sigma = sqrt (sigma * sigma - ((gdouble) factor * factor - 1) / 4) / factor;
  image = gst_pp_gaussian_line (
      gst_pp_gaussian_line (image, sigma, GST_PP_AXIS_X), sigma, GST_PP_AXIS_Y);

  for (gint axis = 0; axis < 2; axis++) {
    gfloat size =
        (gfloat) (axis == GST_PP_AXIS_X ? image->width : image->height);

    to_texture[axis] = 1 / (size * (gfloat) factor);
    to_texture[2 + axis] = factor > 1 ? BORDER / size : 0;
  }
  return image;
}
