suites += {
  'lut': {'sources': files('lut.c')},
  'shader-dialects': {'sources': files('shader-dialects.c', 'stage.c')},
  'shader-control': {'sources': files('shader-control.c', 'stage.c')},
}

foreach name : ['cube-parser', 'shader-parser']
  suites += {name: {
    'sources': files(name + '.c'),
    'dependencies': core_dep,
    'each_driver': false,
  }}
endforeach
