/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds OpenGL on a machine with no display. */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* If @filter's display is of no use, switches it, and the elements that start
 * after it, to the first EGL device. */
gboolean gst_pp_display_ensure_usable (GstGLBaseFilter *filter, GError **error);

G_END_DECLS
