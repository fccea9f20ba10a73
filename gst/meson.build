deps = [
  gst_dep, gst_video_dep, gst_gl_dep, gst_controller_dep, math_dep,
  dependency('gio-2.0', version: '>= 2.68'),
  dependency('gdk-pixbuf-2.0'),
  dependency('json-glib-1.0'),
]

sources = files(
  'base/animation.c',
  'base/boxes.c',
  'base/common.c',
  'base/effect.c',
  'base/frame.c',
  'base/param.c',
  'base/region.c',
  'base/settings.c',
  'element/allocation.c',
  'element/caps.c',
  'element/display.c',
  'element/element.c',
  'element/fusion.c',
  'element/input.c',
  'element/lazy.c',
  'element/origin.c',
  'element/preset.c',
  'element/process.c',
  'element/properties.c',
  'filters/average.c',
  'filters/blocks.c',
  'filters/gaussian.c',
  'filters/streak.c',
  'filters/transfer.c',
  'gl/gpu.c',
  'gl/planes.c',
  'gl/program.c',
  'gl/state.c',
  'gl/texture.c',
  'parse/keyframes.c',
  'render/compose.c',
  'render/convert.c',
  'render/image.c',
  'render/layout.c',
  'render/pass.c',
  'render/render.c',
  'render/shader.c',
)

# Files in shaders/, other than the NAME.glsl of each effect in effects/.
shaders = [
  'base/box.glsl',
  'base/boxes.glsl',
  'base/clamp.glsl',
  'base/fade.glsl',
  'base/mix.glsl',
  'base/opaque.glsl',
  'base/region-alpha.glsl',
  'base/region-boxes.glsl',
  'base/region-ellipse.glsl',
  'base/region-feather.glsl',
  'base/region-frame.glsl',
  'base/region-image.glsl',
  'base/region-invert.glsl',
  'base/region-rectangle.glsl',
  'bloom-highlights.glsl',
  'convert/affine.glsl',
  'convert/layout.glsl',
  'convert/pack.glsl',
  'convert/unpack-texels.glsl',
  'convert/unpack-words.glsl',
  'convert/unpack.glsl',
  'filters/block-means.glsl',
  'filters/box-line.glsl',
  'filters/expand.glsl',
  'filters/fetch.glsl',
  'filters/full-weight.glsl',
  'filters/gaussian-line.glsl',
  'filters/halve.glsl',
  'filters/premultiply.glsl',
  'filters/resolve.glsl',
  'filters/streak.glsl',
  'filters/transfer.glsl',
  'filters/weigh-region.glsl',
  'filters/weigh.glsl',
  'pass/common.glsl',
  'pass/cover.vert',
  'pass/main.comp',
  'pass/main.frag',
  'redact-fill.glsl',
  'redact-grid.glsl',
  'redact-parts.glsl',
  'unsharp.glsl',
]

subdir('effects')

resource_xml = configure_file(
  input: '../shaders/shaders.gresource.xml.in',
  output: 'shaders.gresource.xml',
  configuration: {'FILES': '<file>' + '</file><file>'.join(shaders) + '</file>'})
resources = import('gnome').compile_resources('shaders', resource_xml,
  source_dir: '../shaders', c_name: 'gst_pp')

configure_file(output: 'config.h', configuration: {
  'PACKAGE': '"@0@"'.format(meson.project_name()),
  'VERSION': '"@0@"'.format(meson.project_version()),
})

# Tools and tests link the same code as the plugin, to read the descriptors.
core = static_library('ppcore', sources, resources,
  dependencies: deps, gnu_symbol_visibility: 'hidden', pic: true)
core_dep = declare_dependency(link_whole: core, dependencies: deps,
  include_directories: '.')

plugin = shared_module('gstpp', 'plugin.c',
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: get_option('libdir') / 'gstreamer-1.0')
plugin_dir = meson.current_build_dir()
