/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds OpenGL on a machine with no display. */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* If @filter's display cannot make a context, switches it, and the elements
 * that start after it, to the first EGL device. Returns the context that it
 * made to find out, if any: while that lives, the elements share it. */
GstGLContext *gst_pp_display_ensure_usable (GstGLBaseFilter *filter);

G_END_DECLS
