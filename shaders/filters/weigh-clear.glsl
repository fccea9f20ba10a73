// The weight that a pixel of the region loses by being transparent.

#include "filters/full-weight.glsl"

vec4 pixel (ivec2 p, vec4 color, vec4 region)
{
  return vec4 (FULL_WEIGHT * (1.0 - color.a) * region.r);
}
