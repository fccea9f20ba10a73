/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that an effect gets to work on one frame. */

#pragma once

#include <gst/video/video.h>

#include "base/settings.h"
#include "filters/average.h"
#include "render/render.h"

G_BEGIN_DECLS

typedef struct
{
  GstPpImage *input;
  gint width, height;
  GstVideoTransferFunction transfer;
  gboolean deep; /* the stream has more than 8 bits */

  /* The region's weight in red, or NULL for the whole frame. The base applies
   * it; blurs also use it to draw only on pixels inside. */
  GstPpImage *weight;
  GstPpImage **coverage; /* see GstPpMask; kept while nothing changes */
  GArray *boxes; /* of GstPpBox, for region=roi; NULL if there are too many */
  GstPpImage *box_table; /* of those, for shaders; the weight owns it */

  gdouble time; /* stream time, in seconds */
  gdouble delta; /* seconds since the last frame that reached the effect */
  gdouble interval; /* seconds a frame by the caps; 0 if the rate varies */
  gboolean first; /* the element has put out no frame since it started */
  /* What the effect remembers is void: this frame follows a seek, a new
   * stream, a change of size, or frames on which the effect was idle. */
  gboolean restart;

  GstPpSettings *settings;
  GstStructure *keyed; /* keyframe tracks that are not properties, or NULL */
  gpointer state;
  GstPpRender *render; /* only for GST_PP_EFFECT_DRAWS */

  GError *error;
  GPtrArray *warnings; /* of GError */
} GstPpFrame;

/* A parameter's value, scaled by `reference-height` if it is a size. */
gdouble gst_pp_frame_get (const GstPpFrame *frame, const gchar *name);
gint gst_pp_frame_get_int (const GstPpFrame *frame, const gchar *name);
void gst_pp_frame_get_color (
    const GstPpFrame *frame, const gchar *name, gfloat rgba[4]);

/* What parse() made of a parameter, or NULL if it is unset. */
gpointer gst_pp_frame_get_parsed (const GstPpFrame *frame, const gchar *name);

/* A stage over @input with the effect's parameters bound. It reads @input
 * through `source` if it declares that, and else takes it as its argument. */
GstPpImage *gst_pp_frame_stage (
    const GstPpFrame *frame, const gchar *shader, GstPpImage *input);

/* @func over frame->input, drawing only on what is opaque and in the region,
 * and in linear light if @linear. */
GstPpImage *gst_pp_frame_average (const GstPpFrame *frame, gboolean linear,
    GstPpAverageFunc func, gconstpointer data);

/* Gives @stage each parameter of the effect that its shader declares. */
void gst_pp_frame_bind (const GstPpFrame *frame, GstPpImage *stage);

/* Posts @warning, which it takes, unless the last frame posted the same. */
void gst_pp_frame_warn (GstPpFrame *frame, GError *warning);

/* Reports a setting that cannot be honoured, and takes @problem. On the first
 * frame that is an error, and the result is FALSE. Later it is a warning, and
 * the caller carries on as best it can. */
gboolean gst_pp_frame_reject (GstPpFrame *frame, GError *problem);

void gst_pp_frame_clear (GstPpFrame *frame);

G_END_DECLS
