/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "element/caps.h"

#include <gst/gl/gl.h>

/* clang-format off */
#define RGB_FORMATS "RGBA, BGRA, ARGB, ABGR, RGBx, BGRx, xRGB, xBGR, RGB, BGR"
#define YUV_FORMATS "I420, YV12, NV12, NV21, YUY2, UYVY, Y42B, Y444, AYUV, A420"
#define GL_FORMATS RGB_FORMATS ", " YUV_FORMATS ", GRAY8, " \
    "ARGB64, RGB10A2_LE, P010_10LE"
#define SYSTEM_FORMATS GL_FORMATS ", YVYU, NV16, NV24, VUYA, Y41B, " \
    "I420_10LE, I422_10LE, Y444_10LE, Y410, RGBA64_LE, AYUV64"

static GstStaticCaps supported = GST_STATIC_CAPS (
    GST_VIDEO_CAPS_MAKE_WITH_FEATURES (GST_CAPS_FEATURE_MEMORY_GL_MEMORY,
        "{ " GL_FORMATS " }") ", texture-target = (string) 2D; "
    GST_VIDEO_CAPS_MAKE ("{ " SYSTEM_FORMATS " }"));
/* clang-format on */

GstCaps *
gst_pp_caps_supported (void)
{
  return gst_static_caps_get (&supported);
}

static gboolean
is_gl (GstCaps *caps, guint index)
{
  GstCapsFeatures *features = gst_caps_get_features (caps, index);

  return !gst_caps_features_is_any (features) &&
      gst_caps_features_contains (features, GST_CAPS_FEATURE_MEMORY_GL_MEMORY);
}

gboolean
gst_pp_caps_name_gl (GstCaps *caps)
{
  for (guint i = 0; i < gst_caps_get_size (caps); i++)
    if (is_gl (caps, i))
      return TRUE;
  return FALSE;
}

static gboolean
is_carrier (GstVideoFormat format)
{
  return format == GST_VIDEO_FORMAT_RGBA || format == GST_VIDEO_FORMAT_ARGB64 ||
      format == GST_VIDEO_FORMAT_RGB10A2_LE;
}

gboolean
gst_pp_caps_are_carrier (GstCaps *caps)
{
  GstVideoInfo info;

  return gst_pp_caps_name_gl (caps) && gst_video_info_from_caps (&info, caps) &&
      is_carrier (GST_VIDEO_INFO_FORMAT (&info));
}

gboolean
gst_pp_caps_same_frames (GstCaps *a, GstCaps *b)
{
  GstVideoInfo first, second;

  return gst_pp_caps_name_gl (a) == gst_pp_caps_name_gl (b) &&
      gst_video_info_from_caps (&first, a) &&
      gst_video_info_from_caps (&second, b) && first.finfo == second.finfo &&
      first.colorimetry.range == second.colorimetry.range &&
      first.colorimetry.matrix == second.colorimetry.matrix;
}

GstCaps *
gst_pp_caps_transform (GstCaps *caps, GstCaps *filter)
{
  g_autoptr (GstCaps) all = gst_pp_caps_supported ();
  g_autoptr (GstCaps) loose = gst_caps_new_empty ();

  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    GstStructure *structure =
        gst_structure_copy (gst_caps_get_structure (caps, i));

    gst_structure_remove_fields (structure, "format", "colorimetry",
        "chroma-site", "texture-target", NULL);
    loose = gst_caps_merge_structure_full (
        loose, structure, gst_caps_features_new_any ());
  }

  GstCaps *result = gst_caps_merge (
      gst_caps_intersect_full (all, caps, GST_CAPS_INTERSECT_FIRST),
      gst_caps_intersect_full (all, loose, GST_CAPS_INTERSECT_FIRST));
  if (!filter)
    return result;

  /* In our order, not the filter's: a source that can make anything lists its
   * deepest format first, and would have every pass work in 32-bit floats. */
  g_autoptr (GstCaps) unfiltered = result;
  return gst_caps_intersect_full (unfiltered, filter, GST_CAPS_INTERSECT_FIRST);
}

typedef struct
{
  GstVideoInfo info;
  gboolean gl, alpha, stay_in_gl, has_norm16;
} Wish;

/* Lower is better; each term outweighs all those after it. */
static gint
penalty (const Wish *wish, const GstVideoFormatInfo *to, gboolean gl)
{
  const GstVideoFormatInfo *from = wish->info.finfo;
  gboolean lacks_alpha =
      !GST_VIDEO_FORMAT_INFO_HAS_ALPHA (to) || to->depth[3] < 8;
  gint chroma_lost = GST_VIDEO_FORMAT_INFO_IS_GRAY (from)
      ? 0
      : to->w_sub[1] + to->h_sub[1] - from->w_sub[1] - from->h_sub[1];
  gint depth_gained = (gint) to->depth[0] - (gint) from->depth[0];
  gboolean carries = wish->stay_in_gl && gl && is_carrier (to->format);
  const gboolean faults[] = {
    gl && to->depth[0] == 16 && !wish->has_norm16,
    GST_VIDEO_FORMAT_INFO_IS_GRAY (to) && to != from,
    wish->alpha && lacks_alpha,
    depth_gained < 0,
    wish->stay_in_gl && !carries,
    /* Rounding to 10 bits at every link would add up. */
    carries && to->depth[0] == 10,
    to != from,
    gl != wish->gl,
    chroma_lost > 0,
    depth_gained > 0,
    GST_VIDEO_FORMAT_INFO_IS_RGB (to) != GST_VIDEO_FORMAT_INFO_IS_RGB (from),
    chroma_lost < 0,
  };
  gint total = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    total = 2 * total + (faults[i] ? 1 : 0);
  return total;
}

/* No primaries or transfer curves are converted, so the origin's stay. */
static void
fixate_color (GstStructure *out, const GstVideoFormatInfo *format,
    GstCaps *origin, const GstVideoInfo *from)
{
  const GstStructure *in = gst_caps_get_structure (origin, 0);
  gboolean same_family =
      GST_VIDEO_FORMAT_INFO_IS_YUV (format) == GST_VIDEO_INFO_IS_YUV (from) &&
      GST_VIDEO_FORMAT_INFO_IS_RGB (format) == GST_VIDEO_INFO_IS_RGB (from);
  GstVideoInfo to = *from;

  if (same_family && gst_structure_has_field (in, "chroma-site") &&
      !gst_structure_has_field (out, "chroma-site"))
    gst_structure_set_value (
        out, "chroma-site", gst_structure_get_value (in, "chroma-site"));
  if (!same_family) {
    gst_video_info_set_format (&to, format->format, from->width, from->height);
    to.colorimetry.transfer = from->colorimetry.transfer;
    to.colorimetry.primaries = from->colorimetry.primaries;
  }

  g_autofree gchar *colorimetry =
      gst_video_colorimetry_to_string (&to.colorimetry);
  if (colorimetry && gst_structure_has_field (out, "colorimetry"))
    gst_structure_fixate_field_string (out, "colorimetry", colorimetry);
  else if (colorimetry &&
      (gst_structure_has_field (in, "colorimetry") ||
          (!same_family && GST_VIDEO_INFO_IS_YUV (from))))
    gst_structure_set (out, "colorimetry", G_TYPE_STRING, colorimetry, NULL);
}

GstCaps *
gst_pp_caps_choose (GstCaps *origin, GstCaps *candidates, gboolean stay_in_gl,
    gboolean has_norm16)
{
  Wish wish = { .gl = gst_pp_caps_name_gl (origin),
    .stay_in_gl = stay_in_gl,
    .has_norm16 = has_norm16 };
  const GstVideoFormatInfo *best = NULL;
  gint best_penalty = G_MAXINT;
  guint best_index = 0;

  if (!gst_video_info_from_caps (&wish.info, origin))
    return gst_caps_new_empty ();
  wish.alpha = (GST_VIDEO_INFO_HAS_ALPHA (&wish.info) &&
                   wish.info.finfo->depth[3] >= 8) ||
      gst_structure_has_field (
          gst_caps_get_structure (origin, 0), GST_PP_CAPS_WANTS_ALPHA);

  for (guint i = 0; i < gst_caps_get_size (candidates); i++) {
    const GValue *formats = gst_structure_get_value (
        gst_caps_get_structure (candidates, i), "format");
    gboolean list = GST_VALUE_HOLDS_LIST (formats);

    for (guint f = 0; f < (list ? gst_value_list_get_size (formats) : 1); f++) {
      const gchar *name = g_value_get_string (
          list ? gst_value_list_get_value (formats, f) : formats);
      const GstVideoFormatInfo *format =
          gst_video_format_get_info (gst_video_format_from_string (name));
      gint this_penalty = penalty (&wish, format, is_gl (candidates, i));

      /* Of equals the last wins, whose colorimetry is not tied to the input. */
      if (this_penalty < best_penalty ||
          (this_penalty == best_penalty && format == best &&
              format != wish.info.finfo)) {
        best_penalty = this_penalty;
        best = format;
        best_index = i;
      }
    }
  }
  if (!best)
    return gst_caps_new_empty ();

  GstCaps *chosen = gst_caps_copy_nth (candidates, best_index);
  GstStructure *structure = gst_caps_get_structure (chosen, 0);
  gst_structure_set (structure, "format", G_TYPE_STRING, best->name, NULL);
  fixate_color (structure, best, origin, &wish.info);
  return gst_caps_fixate (chosen);
}
