/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A bin of effects in a row, which can be rearranged while it plays. It takes
 * any raw video, and always gives BGRA in system memory. */

#pragma once

#include <gst/gst.h>

#define TYPE_CHAIN (chain_get_type ())
G_DECLARE_FINAL_TYPE (Chain, chain, APP, CHAIN, GstBin)

/* Makes @effects the row, between one frame and the next: none is lost or
 * repeated. The chain takes references of its own. */
void chain_set_effects (Chain *chain, GPtrArray *effects);
