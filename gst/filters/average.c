/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "filters/average.h"

static GstPpImage *
weigh (const gchar *shader, GstPpImage *image, GstPpImage *weight)
{
  GstPpImage *weighed = gst_pp_image_map (shader, image);

  gst_pp_image_add_arg (weighed, weight ? weight : image);
  weighed->adapter = TRUE;
  return weighed;
}

GstPpImage *
gst_pp_average (GstPpImage *image, GstPpImage *weight,
    GstVideoTransferFunction transfer, GstPpAverageFunc func,
    gconstpointer data)
{
  if (image->opaque && !weight && transfer == GST_PP_AS_STORED)
    return func (image, data);

  GstPpImage *weighed = weigh ("filters/weigh", image, weight);
  gst_pp_image_set (weighed, "WEIGHTED", weight != NULL);
  gst_pp_transfer_bind (transfer, weighed);

  /* In a region, alpha is the share of the weight that is not transparent.
   * That is a fifth sum, which takes a second run of the filter. */
  gboolean fifth_sum = weight && !image->opaque;
  GstPpImage *sums = func (weighed, data);
  GstPpImage *result = gst_pp_image_map ("filters/resolve", sums);

  gst_pp_image_add_arg (result,
      fifth_sum ? func (weigh ("filters/weigh-clear", image, weight), data)
                : sums);
  gst_pp_image_set (result, "ALPHA", image->opaque ? 0 : fifth_sum ? 2 : 1);
  gst_pp_transfer_bind (transfer, result);
  return result;
}
