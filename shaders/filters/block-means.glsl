// The mean of each block of pixels along one axis.

const int AXIS = 0;
uniform int u_block;
uniform int u_length;

vec4 source (ivec2 p);

vec4 pixel (ivec2 p)
{
  p[AXIS] *= u_block;
  int count = min (u_block, u_length - p[AXIS]);
  vec4 sum = vec4 (0.0);
  for (int i = 0; i < count; i++)
    sum += source (p + along (AXIS, i));
  return sum / float (count);
}
