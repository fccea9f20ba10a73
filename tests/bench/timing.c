/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timing.h"

#include <gst/gl/gstglfuncs.h>

#define ROUNDS 5

typedef struct
{
  const Bench *bench;
  BenchFrameFunc func;
  gpointer data;
  guint number;
  gboolean failed;
} Subject;

static void
finish (GstGLContext *context, gpointer data)
{
  context->gl_vtable->Finish ();
}

static gdouble
run (Subject *subject, guint frames, gboolean finish_each)
{
  gint64 start = g_get_monotonic_time ();

  for (guint i = 0; i < frames && !subject->failed; i++) {
    subject->failed = !subject->func (subject->data, subject->number++);
    if (finish_each || i == frames - 1)
      gst_gl_context_thread_add (subject->bench->context, finish, NULL);
  }
  return (gdouble) (g_get_monotonic_time () - start) / 1000 / frames;
}

/* Other work on the machine only ever adds time. */
static gdouble
fastest (Subject *subject, guint frames, gboolean finish_each)
{
  gdouble best = G_MAXDOUBLE;

  for (gint i = 0; i < ROUNDS; i++) {
    gdouble time = run (subject, frames, finish_each);
    best = MIN (best, time);
  }
  return best;
}

Timing
bench_time (const Bench *bench, BenchFrameFunc func, gpointer data)
{
  Subject subject = { bench, func, data };
  Timing timing = { .first = run (&subject, 1, TRUE) };

  /* Effects that remember compile more on their second frame. */
  run (&subject, 1, TRUE);
  guint frames =
      1 + (guint) (1000 * bench->seconds / MAX (run (&subject, 2, TRUE), 0.01));

  timing.alone = fastest (&subject, frames, TRUE);
  /* llvmpipe skips a draw that a later, unfinished one covers. */
  timing.stream =
      bench->software ? timing.alone : fastest (&subject, frames, FALSE);
  return subject.failed ? (Timing){ 0 } : timing;
}
