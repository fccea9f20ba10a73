/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* libFuzzer calls this with each input. */
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* A parser gives a result or an error with a printable message, never both. */
static inline void
fuzz_check_outcome (gboolean succeeded, const GError *error)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  g_assert_true (succeeded == (error == NULL));
  g_assert_true (succeeded || *error->message);
}
