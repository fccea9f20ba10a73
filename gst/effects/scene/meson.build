effects += 'phong'
sources += files('lighting.c', 'phong.c')
shaders += ['scene/height.glsl', 'scene/height-normals.glsl',
  'scene/lighting.glsl', 'scene/map-normals.glsl', 'scene/phong.glsl']

# For ppmotionblur mode=velocity.
sources += files('../../filters/flow.c', '../../filters/smear.c')
shaders += ['flow/assign.glsl', 'flow/continuity.glsl', 'flow/fastest.glsl',
  'flow/match.glsl', 'flow/misfit.glsl', 'flow/passing.glsl',
  'flow/refine.glsl', 'flow/search.glsl', 'flow/smear.glsl', 'flow/window.glsl']
