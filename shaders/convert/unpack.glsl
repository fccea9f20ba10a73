// A frame's components at each pixel. The including file defines fetch ().

#include "convert/layout.glsl"

const ivec4 TEXEL_BITS = ivec4 (0);
uniform ivec2 u_origin;

// The bits of a texel, from the given one upward.
uint fetch (int plane, ivec2 texel, int bit);

float component (int c, ivec2 p)
{
  int x = p.x >> SHIFT_X[c];
  int bits = TEXEL_BITS[PLANE[c]];
  // The first case folds at compile time, so components share their reads.
  uint start = uint (START[c] + (STEP[c] % bits == 0 ? 0 : x * STEP[c]));
  int texel = int (start / uint (bits))
      + (STEP[c] % bits == 0 ? x * (STEP[c] / bits) : 0);
  uint value = fetch (PLANE[c], ivec2 (texel, p.y >> SHIFT_Y[c]),
      int (start % uint (bits)));
  return float (int (value & ones (DEPTH[c]))) / float (ones (DEPTH[c]));
}

vec4 pixel (ivec2 p)
{
  p += u_origin;
  return vec4 (component (0, p), COMPONENTS > 1 ? component (1, p) : 0.0,
      COMPONENTS > 2 ? component (2, p) : 0.0,
      COMPONENTS > 3 ? component (3, p) : 1.0);
}
