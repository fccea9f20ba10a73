suites += {
  'formats': {'sources': files('formats.c'), 'env': one_process},
  'fusion': {'sources': files('fusion.c'), 'sanitize': true},
  'regions': {'sources': files('regions.c'), 'dependencies': dependency('gdk-pixbuf-2.0'),
    'env': one_process},
  'control': {'sources': files('control.c'), 'each_driver': false},
  'lifecycle': {'sources': files('lifecycle.c'), 'each_driver': false,
    'sanitize': true, 'env': {'GST_TRACERS': 'leaks'}},
}
