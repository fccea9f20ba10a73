/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* source ! chain of effects ! sink. A file plays in a loop. */

#pragma once

#include "chain.h"

typedef struct
{
  GstElement *pipeline; /* its bus emits signals */
  Chain *chain;
  GstPad *output; /* carries every finished frame */
  gboolean looping;
} Player;

/* @source is as launch_source() gives it. The player takes over @sink. */
Player *player_new (const gchar *source, GstElement *sink, GError **error);

/* Plays from the start, also after an error. */
void player_start (Player *player);
void player_free (Player *player);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)
