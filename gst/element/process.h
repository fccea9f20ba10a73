/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One buffer's way through an element. */

#pragma once

#include "element/element.h"

G_BEGIN_DECLS

/* Takes @inbuf. On an error nothing comes out, least of all the input. */
GstFlowReturn gst_pp_process (
    GstPpElement *self, GstBuffer *inbuf, GstBuffer **outbuf);

/* Says that the next frame does not follow from the last. */
void gst_pp_process_break (GstPpElement *self);

G_END_DECLS
