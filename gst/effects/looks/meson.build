effects += ['lut', 'shader']

parse_sources = files(
  '../../parse/cube.c',
  '../../parse/expression.c',
  '../../parse/glsl-init.c',
  '../../parse/glsl-names.c',
  '../../parse/glsl-outline.c',
  '../../parse/glsl-overloads.c',
  '../../parse/glsl-tokens.c',
  '../../parse/glsl-words.c',
  '../../parse/isf-json.c',
  '../../parse/isf.c',
  '../../parse/text.c',
  '../../parse/translate.c',
  '../../parse/user-input.c',
  '../../parse/user-shader.c',
  '../../parse/user-uniforms.c',
)

sources += parse_sources + files(
  'channels.c',
  'look.c',
  'lut.c',
  'player.c',
  'shader.c',
  'user-program.c',
  'values.c',
)

shaders += [
  'lut-curves.glsl',
  'lut-lattice.glsl',
  'user/common.glsl',
  'user/flip.glsl',
  'user/glshader.glsl',
  'user/isf.glsl',
  'user/shadertoy.glsl',
  'user/stretch.glsl',
]
