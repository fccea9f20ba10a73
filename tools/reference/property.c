/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reference.h"

/* The program sets no locale, so numbers have a decimal point. */
#define NUMBER "%.10g"

gchar *
property_default (GParamSpec *spec)
{
  const GValue *value = g_param_spec_get_default_value (spec);

  if (!(spec->flags & G_PARAM_WRITABLE))
    return g_strdup ("read-only");
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return g_strdup_printf (NUMBER, g_value_get_double (value));
  if (G_IS_PARAM_SPEC_UINT (spec))
    return g_strdup_printf ("0x%08x", g_value_get_uint (value));
  if (G_IS_PARAM_SPEC_ENUM (spec))
    return g_strdup (g_enum_get_value (
        G_PARAM_SPEC_ENUM (spec)->enum_class, g_value_get_enum (value))
                         ->value_nick);
  if (G_IS_PARAM_SPEC_INT (spec) || G_IS_PARAM_SPEC_BOOLEAN (spec))
    return gst_value_serialize (value);
  return g_strdup ("unset");
}

gchar *
property_range (GParamSpec *spec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (spec))
    return g_strdup_printf (NUMBER " to " NUMBER,
        G_PARAM_SPEC_DOUBLE (spec)->minimum,
        G_PARAM_SPEC_DOUBLE (spec)->maximum);
  if (G_IS_PARAM_SPEC_INT (spec))
    return g_strdup_printf ("%d to %d", G_PARAM_SPEC_INT (spec)->minimum,
        G_PARAM_SPEC_INT (spec)->maximum);
  return NULL;
}

const gchar *
property_type (GParamSpec *spec)
{
  return G_IS_PARAM_SPEC_ENUM (spec) ? "enum" : g_type_name (spec->value_type);
}
