/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Four-colour print, each ink on a screen at its own angle",
  "CATEGORIES": ["Halftone Effect"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    { "NAME": "lines", "TYPE": "float", "LABEL": "Dots down the frame",
      "DEFAULT": 60, "MIN": 10, "MAX": 300 },
    { "NAME": "inks", "TYPE": "long", "LABEL": "Inks",
      "VALUES": [4, 1], "LABELS": ["CMYK", "Black"], "DEFAULT": 4 },
    { "NAME": "paper", "TYPE": "color", "LABEL": "Paper",
      "DEFAULT": [1.0, 0.98, 0.93, 1.0] }
  ]
}*/
/* SPDX-License-Identifier: LGPL-2.1-or-later */

vec4 separate (vec3 rgb)
{
  if (inks == 1)
    return vec4 (0.0, 0.0, 0.0, 1.0 - dot (rgb, vec3 (0.299, 0.587, 0.114)));

  float white = max (rgb.r, max (rgb.g, rgb.b));
  return vec4 (1.0 - rgb / max (white, 0.01), 1.0 - white);
}

/* How much of this pixel an ink covers. Its dots are the peaks of a wave,
 * which merge into a solid as the amount rises. */
float screen (float amount, float turn)
{
  float pitch = RENDERSIZE.y / lines;
  vec2 axis = vec2 (cos (radians (turn)), sin (radians (turn)));
  vec2 cell = mat2 (axis.x, -axis.y, axis.y, axis.x) * gl_FragCoord.xy / pitch;
  vec2 waves = cos (6.2831853 * cell);
  float height = 0.25 * (waves.x + waves.y);
  /* Spread so that the area under an amount is about that amount. */
  float level = 0.5 - sign (height) * 0.5 * pow (2.0 * abs (height), 0.7);
  float softness = 1.5 / pitch;

  return smoothstep (0.0, softness, amount * (1.0 + softness) - level);
}

void main ()
{
  vec4 color = IMG_THIS_PIXEL (inputImage);
  vec4 ink = separate (color.rgb);
  vec3 cmy = vec3 (screen (ink.x, 15.0), screen (ink.y, 75.0), screen (ink.z, 0.0));

  gl_FragColor = vec4 (paper.rgb * (1.0 - cmy) * (1.0 - screen (ink.w, 45.0)), color.a);
}
