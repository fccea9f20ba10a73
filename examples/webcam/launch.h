/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pipelines as text for gst-launch-1.0, quoted for a shell. */

#pragma once

#include <gst/gst.h>

/* The elements that read a camera or a file, or for NULL make a test picture.
 */
gchar *launch_source (const gchar *path);

/* The whole command, with each property of @effects that is off its default. */
gchar *launch_line (const gchar *source, GPtrArray *effects);

/* A property's value as a user would type it; empty if it is unset. */
gchar *launch_value (GstElement *effect, GParamSpec *spec);

/* Whether the effect itself defines the property, and it can be set. */
gboolean is_setting (GstElement *effect, GParamSpec *spec);

/* Builds @text as a shell and gst-launch-1.0 together would. */
GstElement *launch_parse (const gchar *text, GError **error);
