// The weight that each pixel of the region would have if it were opaque.

#include "filters/full-weight.glsl"

vec4 pixel (ivec2 p, vec4 region)
{
  return vec4 (FULL_WEIGHT * region.r);
}
