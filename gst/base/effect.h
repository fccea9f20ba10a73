/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An effect is a constant descriptor. The element, its properties, its
 * reference page and its generic tests are all made from it. */

#pragma once

#include "base/frame.h"
#include "base/param.h"

G_BEGIN_DECLS

typedef enum
{
  /* apply() runs on the GL thread, with frame->render set. */
  GST_PP_EFFECT_DRAWS = 1 << 0,
  /* It may change alpha other than by averaging it. */
  GST_PP_EFFECT_WRITES_ALPHA = 1 << 1,
  /* Translucency is its purpose, so the output format should keep it. */
  GST_PP_EFFECT_KEYS = 1 << 2,
  /* `region` defaults to roi. */
  GST_PP_EFFECT_ON_BOXES = 1 << 3,
  /* `keyframes` may name more than properties: see frame->keyed. */
  GST_PP_EFFECT_OPEN_KEYFRAMES = 1 << 4,
} GstPpEffectFlags;

struct _GstPpEffect
{
  const gchar *name; /* "ppsepia" */
  const gchar *title; /* "Sepia" */
  const gchar *summary; /* one line, for gst-inspect-1.0 */
  const gchar *details; /* Markdown, for the reference page */
  const gchar *example; /* properties that show it off: "sigma=8" */
  const GstPpParam *params; /* ends with a NULL name */
  GstPpEffectFlags flags;

  /* Either the one stage that is the whole effect... */
  const gchar *shader;
  /* ...or a function that builds the result from frame->input. Returning
   * frame->input itself leaves the frame untouched, bit for bit. Returning
   * NULL, with frame->error or frame->render->error set, is an element error.
   * The base clamps the result and applies `mix` and the region. */
  GstPpImage *(*apply) (GstPpFrame *frame);

  /* frame->state is this many bytes, zero at first. clear_state() runs on the
   * GL thread when the element stops or its context changes. */
  gsize state_size;
  void (*clear_state) (gpointer state);
};

/* The parameters that every effect has, then the effect's own. */
guint gst_pp_effect_count_params (const GstPpEffect *effect);
const GstPpParam *gst_pp_effect_param (const GstPpEffect *effect, guint index);

/* The index of the parameter @name, or -1. */
gint gst_pp_effect_find_param (const GstPpEffect *effect, const gchar *name);

/* Whether the settings leave the frame untouched whatever its pixels. */
gboolean gst_pp_effect_is_idle (
    const GstPpEffect *effect, const GstPpFrame *frame);

/* The finished result for frame->input, as a reference; NULL on failure. */
GstPpImage *gst_pp_effect_apply (const GstPpEffect *effect, GstPpFrame *frame);

G_END_DECLS
