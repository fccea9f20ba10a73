// Weighs colour by alpha.

vec4 pixel (ivec2 p, vec4 color)
{
  return premultiply (color);
}
