effects += 'phong'
sources += files('lighting.c', 'phong.c')
shaders += ['scene/height.glsl', 'scene/height-normals.glsl',
  'scene/lighting.glsl', 'scene/map-normals.glsl', 'scene/phong.glsl']

# For ppmotionblur mode=velocity.
sources += files('../../filters/flow.c', '../../filters/smear.c')
shaders += ['flow/assign.glsl', 'flow/continuity.glsl', 'flow/fastest.glsl',
  'flow/match.glsl', 'flow/misfit.glsl', 'flow/passing.glsl',
  'flow/refine.glsl', 'flow/search.glsl', 'flow/smear.glsl', 'flow/window.glsl']

mesh_deps = [dependency('assimp', version: '>= 5.1', required: get_option('mesh')),
  dependency('graphene-1.0', required: get_option('mesh'))]
have_mesh = mesh_deps[0].found() and mesh_deps[1].found()
if have_mesh
  effects += 'mesh'
  deps += mesh_deps
  sources += files('camera.c', 'canvas.c', 'figure.c', 'import.c',
    'import-files.c', 'material.c', 'mesh.c', 'model.c', 'skin.c')
  shaders += ['scene/mesh.frag', 'scene/mesh.vert', 'scene/over.glsl']
endif
