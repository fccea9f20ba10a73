/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Applies `keyframes` to an effect's parameters. */

#pragma once

#include "base/settings.h"
#include "parse/keyframes.h"

G_BEGIN_DECLS

/* The parse() of `keyframes`: also checks names and ranges against @effect. */
gpointer gst_pp_animation_parse (
    const GstPpEffect *effect, const GValue *value, GError **error);

/* Sets the animated parameters to their values at @time. Returns the tracks
 * that are not parameters, as doubles by name, or NULL if there are none. */
GstStructure *gst_pp_animation_apply (
    GstPpSettings *settings, GstClockTime time);

G_END_DECLS
