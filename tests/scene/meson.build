suites += {
  'phong': {'sources': files('lights.c', 'phong.c', 'scratch.c'),
    'dependencies': dependency('gdk-pixbuf-2.0')},
}
