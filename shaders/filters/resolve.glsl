// Turns weighed sums back into a colour with straight alpha.

#include "filters/full-weight.glsl"
#include "filters/transfer.glsl"

// 0 opaque, 1 the mean weight, 2 the share of the weight that is not clear.
const int ALPHA = 0;

vec4 pixel (ivec2 p, vec4 sums, vec4 clear)
{
  float whole = ALPHA == 1 ? FULL_WEIGHT : max (sums.a + clear.r, 1e-12);
  return vec4 (from_linear (unpremultiply (sums).rgb),
      ALPHA == 0 ? 1.0 : sums.a / whole);
}
