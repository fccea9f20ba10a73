suites += {
  'phong': {'sources': files('lights.c', 'phong.c', 'scratch.c'),
    'dependencies': dependency('gdk-pixbuf-2.0')},
  'velocity': {'sources': files('footage.c', 'velocity.c')},
}
