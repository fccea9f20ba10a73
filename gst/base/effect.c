/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/effect.h"

#include "base/common.h"
#include "base/region.h"

static guint
count (const GstPpParam *params)
{
  guint n = 0;

  while (params && params[n].name)
    n++;
  return n;
}

guint
gst_pp_effect_count_params (const GstPpEffect *effect)
{
  return gst_pp_n_common_params + count (effect->params);
}

const GstPpParam *
gst_pp_effect_param (const GstPpEffect *effect, guint index)
{
  return index < gst_pp_n_common_params
      ? &gst_pp_common_params[index]
      : &effect->params[index - gst_pp_n_common_params];
}

gint
gst_pp_effect_find_param (const GstPpEffect *effect, const gchar *name)
{
  for (gint i = (gint) gst_pp_effect_count_params (effect) - 1; i >= 0; i--)
    if (g_str_equal (gst_pp_effect_param (effect, i)->name, name))
      return i;
  return -1;
}

static gboolean
has_no_effect (const GstPpEffect *effect, const GstPpFrame *frame)
{
  for (const GstPpParam *param = effect->params; param && param->name; param++)
    if (param->off_at_zero && gst_pp_frame_get (frame, param->name) == 0)
      return TRUE;
  return gst_pp_frame_get (frame, "mix") == 0 || gst_pp_region_is_empty (frame);
}

gboolean
gst_pp_effect_is_idle (const GstPpEffect *effect, const GstPpFrame *frame)
{
  /* A mask in the alpha channel is consumed even when nothing else happens,
   * or a fade to neutral would end with the mask showing. */
  return !gst_pp_frame_get_int (frame, "enabled") ||
      (has_no_effect (effect, frame) &&
          gst_pp_frame_get_int (frame, "region") != GST_PP_REGION_ALPHA);
}

static GstPpImage *
finish (const GstPpEffect *effect, GstPpFrame *frame, GstPpImage *result)
{
  gboolean masked =
      gst_pp_frame_get_int (frame, "region") == GST_PP_REGION_ALPHA;
  gdouble mix = gst_pp_frame_get (frame, "mix");
  GstPpImage *image;

  if (mix == 1 && !frame->weight) {
    image = gst_pp_image_map ("base/clamp", result);
  } else {
    image = gst_pp_image_map ("base/mix", frame->input);
    gst_pp_image_add_arg (image, result);
    gst_pp_image_add_arg (image, frame->weight ? frame->weight : frame->input);
    gst_pp_image_set (image, "u_mix", mix);
    gst_pp_image_set (image, "WEIGHTED", frame->weight != NULL);
    gst_pp_image_set (image, "OPAQUE", masked);
  }
  image->opaque = masked ||
      (frame->input->opaque && !(effect->flags & GST_PP_EFFECT_WRITES_ALPHA));
  return image;
}

GstPpImage *
gst_pp_effect_apply (const GstPpEffect *effect, GstPpFrame *frame)
{
  GstPpImage *result;

  if (!gst_pp_region_prepare (frame))
    return NULL;

  if (has_no_effect (effect, frame))
    result = frame->input;
  else if (effect->apply)
    result = effect->apply (frame);
  else
    result = gst_pp_frame_stage (frame, effect->shader, frame->input);
  if (!result)
    return NULL;

  if (result != frame->input)
    result = finish (effect, frame, result);
  return gst_pp_image_ref (result);
}
