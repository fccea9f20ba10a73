/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A temporary folder of files for an element to load. */

#pragma once

#include "support/picture.h"

typedef struct _Scratch Scratch;

Scratch *scratch_new (void);
void scratch_free (Scratch *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scratch, scratch_free)

/* Both return the file's path, which the folder owns. */
const gchar *scratch_add (
    Scratch *scratch, const gchar *name, const gchar *text);
const gchar *scratch_add_picture (
    Scratch *scratch, const gchar *name, const Picture *picture);
