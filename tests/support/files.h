/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A temporary folder, with an accent and a space in its name. */

#pragma once

#include "picture.h"

/* Makes the folder the working directory of each test of @test_case. Tests
 * also run in a French locale, where the system has one. */
void files_add_fixture (TCase *test_case);

/* Writes over the file in place. */
void files_write (const gchar *name, const gchar *text);
void files_write_picture (const gchar *name, const Picture *picture);
