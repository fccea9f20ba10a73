/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The formats that our pads carry, and which to put out. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* A field of an origin: the run makes transparency, so it should keep alpha. */
#define GST_PP_CAPS_WANTS_ALPHA "pp-wants-alpha"

GstCaps *gst_pp_caps_supported (void);

/* What one pad can carry if the other carries @caps; the same comes first. */
GstCaps *gst_pp_caps_transform (GstCaps *caps, GstCaps *filter);

/* The best of @candidates for a run of our elements that was given @origin:
 * RGBA in GL memory if @stay_in_gl, else whatever loses least. */
GstCaps *gst_pp_caps_choose (GstCaps *origin, GstCaps *candidates,
    gboolean stay_in_gl, gboolean has_norm16);

/* Whether @caps ask for GL memory by name, rather than take any memory. */
gboolean gst_pp_caps_name_gl (GstCaps *caps);

/* Whether @caps are what one of our elements hands to the next. */
gboolean gst_pp_caps_are_carrier (GstCaps *caps);

/* Whether a buffer that is right for one of these is right for the other. */
gboolean gst_pp_caps_same_frames (GstCaps *a, GstCaps *b);

G_END_DECLS
