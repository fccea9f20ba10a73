lit_sources = files('lights.c', '../looks/files.c')

suites += {
  'phong': {'sources': lit_sources + files('phong.c'), 'dependencies': pixbuf_dep},
  'velocity': {'sources': files('footage.c', 'velocity.c')},
}

if have_mesh
  suites += {
    'mesh': {'sources': lit_sources + files('mesh.c'), 'dependencies': pixbuf_dep},
    'model-files': {
      'sources': files('model-files.c', '../looks/files.c'),
      'dependencies': pixbuf_dep,
      'each_driver': false,
    },
  }
endif
