/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the frames that pass a pad to a WebM file. It has a pipeline of its
 * own, so a full disk ends the recording and not the preview. */

#pragma once

#include <gst/gst.h>

typedef struct _Recorder Recorder;

/* If it fails later, the main loop calls @on_failure, which should call
 * recorder_finish() to learn why. */
Recorder *recorder_start (GstPad *pad, const gchar *path,
    GSourceFunc on_failure, gpointer data, GError **error);

/* Completes the file, and frees @recorder. */
gboolean recorder_finish (Recorder *recorder, GError **error);
