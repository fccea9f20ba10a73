// An image, from its own texture.

uniform sampler2D u_image;

vec4 pixel (ivec2 p)
{
  return texelFetch (u_image, p, 0);
}
