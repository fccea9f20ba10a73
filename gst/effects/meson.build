# Each NAME is the descriptor gst_pp_NAME in NAME.c, and shaders/NAME.glsl if
# there is one.
effects = [
  'adjust',
  'ascii',
  'bloom',
  'boxblur',
  'chromakey',
  'colormatrix',
  'convolve',
  'directionalblur',
  'edge',
  'emboss',
  'gaussianblur',
  'grayscale',
  'motionblur',
  'pixelate',
  'redact',
  'ripple',
  'sepia',
  'sharpen',
  'smooth',
  'vignette',
  'zoomblur',
]

foreach name : effects
  sources += files(name + '.c')
  if import('fs').exists(meson.project_source_root() / 'shaders' / name + '.glsl')
    shaders += name + '.glsl'
  endif
endforeach

# Effects of several files add to `effects`, `sources`, `shaders` and `deps`.
subdir('looks')
subdir('scene')

sources += configure_file(input: 'list.c.in', output: 'list.c', configuration: {
  'NAMES': 'gst_pp_' + ', gst_pp_'.join(effects),
  'ADDRESSES': '&gst_pp_' + ', &gst_pp_'.join(effects),
})
