/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A poster in two colours, in glshader's dialect. */

varying vec2 v_texcoord;
uniform sampler2D tex;
uniform vec3 shadows = vec3 (0.10, 0.05, 0.35);
uniform vec3 highlights = vec3 (1.00, 0.80, 0.35);

void main ()
{
  vec4 color = texture2D (tex, v_texcoord);
  float luma = dot (color.rgb, vec3 (0.299, 0.587, 0.114));

  gl_FragColor = vec4 (mix (shadows, highlights, smoothstep (0.05, 0.9, luma)), color.a);
}
