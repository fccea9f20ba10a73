// A Gaussian along one axis. The radius is a uniform, so that one program
// serves every sigma.

const int AXIS = 0;
uniform int u_radius;
uniform vec2 u_bell;

vec4 source (ivec2 p);

float bell (int offset)
{
  return exp2 (u_bell.x * float (offset * offset) + u_bell.y);
}

vec4 pixel (ivec2 p)
{
  vec4 sum = bell (0) * source (p);
  for (int i = 1; i <= u_radius; i++)
    sum += bell (i) * (source (p - along (AXIS, i)) + source (p + along (AXIS, i)));
  return sum;
}

#ifdef RUN
// Reads each pixel once, and adds it to every sum of the run.
void run (ivec2 p)
{
  vec4 sums[RUN];
  float weights[RUN];
  for (int i = 0; i < RUN; i++) {
    sums[i] = vec4 (0.0);
    weights[i] = 0.0;
  }

  for (int offset = -u_radius; offset < u_radius + RUN; offset++) {
    vec4 color = source (p + along (AXIS, offset));
    for (int i = RUN - 1; i > 0; i--)
      weights[i] = weights[i - 1];
    weights[0] = offset <= u_radius ? bell (offset) : 0.0;
    for (int i = 0; i < RUN; i++)
      sums[i] += weights[i] * color;
  }

  for (int i = 0; i < RUN; i++)
    emit (p + along (AXIS, i), sums[i]);
}
#endif
