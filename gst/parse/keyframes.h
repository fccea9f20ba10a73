/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The `keyframes` syntax: "sigma: 0=0 2=20; mix: 0=1 5.5=0". */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

typedef struct
{
  gchar *name;
  GstControlSource *source; /* linear, and defined from time 0 on */
  gdouble min, max; /* of its keys */
} GstPpTrack;

typedef struct
{
  GArray *tracks; /* of GstPpTrack */
  GstClockTime duration; /* the time of the last key of all */
} GstPpKeyframes;

GstPpKeyframes *gst_pp_keyframes_parse (const gchar *text, GError **error);
void gst_pp_keyframes_free (GstPpKeyframes *keyframes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstPpKeyframes, gst_pp_keyframes_free)

G_END_DECLS
