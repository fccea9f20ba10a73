suites += {
  'phong': {'sources': files('lights.c', 'phong.c')},
  'velocity': {'sources': files('footage.c', 'velocity.c')},
}

if have_mesh
  suites += {
    'mesh': {'sources': files('lights.c', 'mesh.c')},
    'model-files': {'sources': files('model-files.c'), 'each_driver': false},
  }
endif
