/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Highlights leave coloured trails that drift outward",
  "CATEGORIES": ["Feedback"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    { "NAME": "threshold", "TYPE": "float", "DEFAULT": 0.7, "MIN": 0, "MAX": 0.99 },
    { "NAME": "halfLife", "TYPE": "float", "LABEL": "Half-life in seconds",
      "DEFAULT": 0.4, "MIN": 0.05, "MAX": 5 },
    { "NAME": "drift", "TYPE": "float", "DEFAULT": 0.5, "MIN": -2, "MAX": 2 },
    { "NAME": "center", "TYPE": "point2D",
      "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1] },
    { "NAME": "wipe", "TYPE": "event" }
  ],
  "PASSES": [
    { "TARGET": "trails", "PERSISTENT": true, "FLOAT": true,
      "WIDTH": "ceil($WIDTH / 2)", "HEIGHT": "ceil($HEIGHT / 2)" },
    {}
  ]
}*/
/* SPDX-License-Identifier: LGPL-2.1-or-later */

vec3 nextTrails (vec3 frame)
{
  vec2 from = center + (isf_FragNormCoord - center) * exp (-drift * TIMEDELTA);
  vec3 old = IMG_NORM_PIXEL (trails, from).rgb * exp2 (-TIMEDELTA / halfLife);
  vec3 hue = 0.5 + 0.5 * cos (3.0 * TIME + vec3 (0.0, 2.1, 4.2));
  float light = smoothstep (threshold, 1.0, dot (frame, vec3 (0.299, 0.587, 0.114)));

  return max (wipe ? vec3 (0.0) : old, light * hue);
}

void main ()
{
  vec4 frame = IMG_THIS_PIXEL (inputImage);

  if (PASSINDEX == 0) {
    gl_FragColor = vec4 (nextTrails (frame.rgb), 1.0);
  } else {
    vec3 glow = IMG_THIS_NORM_PIXEL (trails).rgb;

    gl_FragColor = vec4 (1.0 - (1.0 - frame.rgb) * (1.0 - glow), frame.a);
  }
}
