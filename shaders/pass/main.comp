// The compute back end: a block of pixels an invocation. Stores that fall
// outside the target have no effect.

layout (local_size_x = GROUP_X, local_size_y = GROUP_Y) in;
layout (TARGET_FORMAT, binding = 0) writeonly uniform highp image2D target;

void emit (ivec2 p, vec4 color)
{
  imageStore (target, p, round_for_target (result (p, color)));
}

void main ()
{
  ivec2 p = ivec2 (gl_GlobalInvocationID.xy) * ivec2 (BLOCK_X, BLOCK_Y);
  if (any (greaterThanEqual (p, imageSize (target))))
    return;

#ifdef RUNNER
  RUNNER (p);
#else
  // With no store between them, the compiler merges the rows' equal reads.
  vec4 colors[BLOCK_Y];
  for (int y = 0; y < BLOCK_Y; y++)
    colors[y] = result (p + ivec2 (0, y), vec4 (0.0));
  for (int y = 0; y < BLOCK_Y; y++)
    imageStore (target, p + ivec2 (0, y), round_for_target (colors[y]));
#endif
}
