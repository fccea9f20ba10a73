/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An old television, in Shadertoy's dialect: curved glass, scan lines,
 * misaligned guns and a slowly rolling hum bar. */

uniform float curvature = 0.08;
uniform float scanLines = 120.0;

void mainImage (out vec4 fragColor, in vec2 fragCoord)
{
  vec2 p = 2.0 * fragCoord / iResolution.xy - 1.0;
  p *= 1.0 + curvature * p.yx * p.yx;

  vec2 uv = 0.5 + 0.5 * p;
  vec2 miss = vec2 (0.002 + 0.002 * p.x * p.x, 0.0);
  vec3 color = vec3 (texture (iChannel0, uv + miss).r,
      texture (iChannel0, uv).g, texture (iChannel0, uv - miss).b);

  /* A bright beam is wider, and so leaves less of a gap. */
  float gap = 0.5 - 0.5 * cos (6.2831853 * uv.y * scanLines);
  color *= 1.15 - gap * mix (vec3 (0.6), vec3 (0.2), color);
  color *= 0.97 + 0.03 * sin (6.2831853 * (uv.y + 0.2 * iTime));

  vec2 inside = clamp ((1.0 - abs (p)) * 0.25 * iResolution.xy, 0.0, 1.0);
  color *= inside.x * inside.y * (1.0 - 0.15 * dot (p, p));

  fragColor = vec4 (color, 1.0);
}
