// Each column of u_weights is a row of the user's matrix.
uniform mat4 u_weights;
uniform vec4 u_offset;

vec4 pixel (ivec2 p, vec4 color)
{
  return color * u_weights + u_offset;
}
