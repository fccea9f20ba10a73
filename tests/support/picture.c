/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "support/picture.h"

Picture *
picture_new (gint width, gint height, Color color)
{
  Picture *picture =
      g_malloc (sizeof (Picture) + sizeof (Color) * width * height);

  picture->width = width;
  picture->height = height;
  picture_fill (picture, 0, 0, width, height, color);
  return picture;
}

void
picture_fill (
    Picture *picture, gint left, gint top, gint width, gint height, Color color)
{
  for (gint y = MAX (top, 0); y < MIN (top + height, picture->height); y++)
    for (gint x = MAX (left, 0); x < MIN (left + width, picture->width); x++)
      PIXEL (picture, x, y) = color;
}

Picture *
picture_new_pattern (gint width, gint height, guint32 seed, gboolean alpha)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Picture *picture = picture_new (width, height, RGBA8 (0, 0, 0, 255));

  FOR_EACH_PIXEL (picture, x, y) {
    for (gint c = 0; c < (alpha ? 4 : 3); c++) {
      gint stripes = (x + c * y) / (1 + 3 * y / height) % 2 * 255;
      gint ramp = (x * (c + 1) + y * 2) % 256;

      PIXEL (picture, x, y).c[c] =
          (3 * x < width              ? g_rand_int_range (rand, 0, 256)
                  : 3 * x < 2 * width ? stripes
                                      : ramp) /
          255.0;
    }
  }
  for (gint i = 0; i < 6 && width > 8; i++) {
    gint left = g_rand_int_range (rand, -width / 8, width);
    gint top = g_rand_int_range (rand, -height / 8, height);

    picture_fill (picture, left, top, width / 5, height / 4,
        color_grey (i % 2, alpha && i % 3 == 0 ? 0 : 1));
  }
  /* One bright line on the border: repeating it is what blurs get wrong. */
  picture_fill (picture, width - 1, height / 2, width > 8, height,
      RGBA8 (255, 255, 255, 255));
  picture_fill (picture, 0, 0, width / 2, height > 8, RGBA8 (255, 0, 255, 255));
  return picture;
}

Color
picture_at (const Picture *picture, gint x, gint y)
{
  return PIXEL (picture, CLAMP (x, 0, picture->width - 1),
      CLAMP (y, 0, picture->height - 1));
}

Color
picture_sample (const Picture *picture, gdouble x, gdouble y)
{
  gint left = (gint) floor (x), top = (gint) floor (y);
  Color rows[2];

  for (gint i = 0; i < 2; i++)
    rows[i] = color_mix (
        color_premultiply (picture_at (picture, left, top + i)),
        color_premultiply (picture_at (picture, left + 1, top + i)), x - left);
  return color_unpremultiply (color_mix (rows[0], rows[1], y - top));
}

Picture *
picture_map (const Picture *in, Formula func, gconstpointer data)
{
  Picture *out = picture_new (in->width, in->height, color_grey (0, 0));

  FOR_EACH_PIXEL (in, x, y) {
    Color color = func (in, x, y, data);

    for (gint c = 0; c < 4; c++)
      PIXEL (out, x, y).c[c] = CLAMP (color.c[c], 0, 1);
  }
  return out;
}

gdouble
color_luma (Color color)
{
  return 0.299 * color.c[0] + 0.587 * color.c[1] + 0.114 * color.c[2];
}

Color
color_grey (gdouble value, gdouble alpha)
{
  return (Color){ { value, value, value, alpha } };
}

Color
color_mix (Color a, Color b, gdouble t)
{
  for (gint c = 0; c < 4; c++)
    a.c[c] += (b.c[c] - a.c[c]) * t;
  return a;
}

Color
color_premultiply (Color color)
{
  for (gint c = 0; c < 3; c++)
    color.c[c] *= color.c[3];
  return color;
}

Color
color_unpremultiply (Color color)
{
  for (gint c = 0; c < 3; c++)
    color.c[c] = color.c[3] > 0 ? color.c[c] / color.c[3] : 0;
  return color;
}

gdouble
picture_difference (const Picture *actual, const Picture *expected,
    gint *worst_x, gint *worst_y)
{
  gdouble worst = 0;

  fail_unless (
      actual->width == expected->width && actual->height == expected->height,
      "the picture is %dx%d, not %dx%d", actual->width, actual->height,
      expected->width, expected->height);
  FOR_EACH_PIXEL (actual, x, y) {
    for (gint c = PIXEL (expected, x, y).c[3] < 0.5 / 255 ? 3 : 0; c < 4; c++) {
      gdouble levels =
          255 * fabs (PIXEL (actual, x, y).c[c] - PIXEL (expected, x, y).c[c]);

      if (levels <= worst)
        continue;
      worst = isnan (levels) ? INFINITY : levels;
      if (worst_x) {
        *worst_x = x;
        *worst_y = y;
      }
    }
  }
  return worst;
}

void
assert_close (const Picture *actual, const Picture *expected, gdouble levels,
    const gchar *what)
{
  gint x = 0, y = 0;
  gdouble worst = picture_difference (actual, expected, &x, &y);
  const gdouble *a = PIXEL (actual, x, y).c, *e = PIXEL (expected, x, y).c;

  GST_INFO ("%s: off by at most %.2f levels", what, worst);
  fail_unless (worst <= levels + 1e-9,
      "%s: off by %.2f levels at (%d, %d) of %dx%d: %.1f %.1f %.1f %.1f, not "
      "%.1f %.1f %.1f %.1f",
      what, worst, x, y, actual->width, actual->height, 255 * a[0], 255 * a[1],
      255 * a[2], 255 * a[3], 255 * e[0], 255 * e[1], 255 * e[2], 255 * e[3]);
}

GstBuffer *
picture_to_buffer (const Picture *picture)
{
  gsize size = (gsize) 4 * picture->width * picture->height;
  guint8 *bytes = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    bytes[i] = (guint8) lround (255 * picture->pixels[i / 4].c[i % 4]);
  return gst_buffer_new_wrapped (bytes, size);
}

Picture *
picture_from_buffer (GstBuffer *buffer, GstCaps *caps)
{
  GstVideoInfo info;
  GstVideoFrame frame;

  fail_unless (gst_video_info_from_caps (&info, caps));
  fail_unless_equals_string (GST_VIDEO_INFO_NAME (&info), "RGBA");
  fail_unless (gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ));

  Picture *picture = picture_new (info.width, info.height, color_grey (0, 0));
  FOR_EACH_PIXEL (picture, x, y) {
    const guint8 *p = (guint8 *) frame.data[0] +
        (gsize) y * frame.info.stride[0] + (gsize) 4 * x;
    PIXEL (picture, x, y) = RGBA8 (p[0], p[1], p[2], p[3]);
  }
  gst_video_frame_unmap (&frame);
  return picture;
}
