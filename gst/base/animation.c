/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base/animation.h"

#include <math.h>

#include "base/effect.h"

/* Colours are left out: a blend of two packed colours is not their blend. */
static gboolean
can_animate (const GstPpParam *param)
{
  return param->type < GST_PP_PARAM_COLOR && !param->get;
}

static gboolean
check_track (const GstPpEffect *effect, const GstPpTrack *track, GError **error)
{
  gint index = gst_pp_effect_find_param (effect, track->name);
  const GstPpParam *param =
      index < 0 ? NULL : gst_pp_effect_param (effect, index);

  if (!param && (effect->flags & GST_PP_EFFECT_OPEN_KEYFRAMES))
    return TRUE;
  if (!param || !can_animate (param)) {
    g_autoptr (GString) names = g_string_new (NULL);

    for (guint i = gst_pp_effect_count_params (effect); i-- > 0;)
      if (gst_pp_effect_param (effect, i)->type <= GST_PP_PARAM_INT)
        g_string_append_printf (names, names->len ? ", %s" : "%s",
            gst_pp_effect_param (effect, i)->name);
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "%s has no number named \"%s\"; it has %s", effect->name, track->name,
        names->str);
    return FALSE;
  }
  if (track->min < param->min || track->max > gst_pp_param_largest (param)) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "%s must stay from %g to %g", track->name, param->min,
        gst_pp_param_largest (param));
    return FALSE;
  }
  return TRUE;
}

gpointer
gst_pp_animation_parse (
    const GstPpEffect *effect, const GValue *value, GError **error)
{
  g_autoptr (GstPpKeyframes) keyframes =
      gst_pp_keyframes_parse (g_value_get_string (value), error);

  for (guint i = 0; keyframes && i < keyframes->tracks->len; i++)
    if (!check_track (
            effect, &g_array_index (keyframes->tracks, GstPpTrack, i), error))
      return NULL;
  return g_steal_pointer (&keyframes);
}

GstStructure *
gst_pp_animation_apply (GstPpSettings *settings, GstClockTime time)
{
  const GstPpHeld *held = gst_pp_settings_find (settings, "keyframes")->held;
  const GstPpKeyframes *keyframes = held ? held->parsed : NULL;
  GstStructure *others = NULL;

  if (!keyframes)
    return NULL;
  if (gst_pp_settings_find (settings, "keyframes-loop")->number != 0 &&
      keyframes->duration > 0)
    time %= keyframes->duration;

  for (guint i = 0; i < keyframes->tracks->len; i++) {
    const GstPpTrack *track = &g_array_index (keyframes->tracks, GstPpTrack, i);
    gint index = gst_pp_effect_find_param (settings->effect, track->name);
    gdouble value = 0;

    gst_control_source_get_value (track->source, time, &value);
    value = CLAMP (value, track->min, track->max);
    if (index >= 0) {
      gboolean whole = gst_pp_effect_param (settings->effect, index)->type !=
          GST_PP_PARAM_DOUBLE;
      settings->values[index].number = whole ? round (value) : value;
    } else {
      if (!others)
        others = gst_structure_new_empty ("keyed");
      gst_structure_set (others, track->name, G_TYPE_DOUBLE, value, NULL);
    }
  }
  return others;
}
