effects += 'phong'
sources += files('lighting.c', 'phong.c')
shaders += ['scene/height.glsl', 'scene/height-normals.glsl',
  'scene/lighting.glsl', 'scene/map-normals.glsl', 'scene/phong.glsl']
