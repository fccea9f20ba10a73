pixbuf_dep = dependency('gdk-pixbuf-2.0')

suites += {
  'lut': {'sources': files('lut.c', 'files.c'), 'dependencies': pixbuf_dep},
  'shader-dialects': {
    'sources': files('shader-dialects.c', 'files.c', 'stage.c'),
    'dependencies': pixbuf_dep,
  },
  'shader-control': {
    'sources': files('shader-control.c', 'files.c', 'stage.c'),
    'dependencies': pixbuf_dep,
  },
}

foreach name : ['cube-parser', 'shader-parser']
  suites += {name: {
    'sources': files(name + '.c'),
    'dependencies': core_dep,
    'each_driver': false,
  }}
endforeach
