executable('translate-shader', 'translate-shader.c', dependencies: core_dep)

reference = executable('pp-reference',
  'reference/api.c',
  'reference/main.c',
  'reference/pages.c',
  'reference/pictures.c',
  'reference/property.c',
  dependencies: [core_dep, gst_app_dep])
