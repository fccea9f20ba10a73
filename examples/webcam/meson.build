webcam_deps = [gtk_dep, gst_dep, gst_app_dep, math_dep]

# All but main(), so that tests can drive the same window.
webcam_dep = declare_dependency(
  link_whole: static_library('webcam',
    'chain.c',
    'controls.c',
    'launch.c',
    'player.c',
    'recorder.c',
    'sidebar.c',
    'window.c',
    import('gnome').compile_resources('webcam-ui', 'webcam.gresource.xml'),
    dependencies: webcam_deps),
  dependencies: webcam_deps,
  include_directories: '.')

webcam = executable('pp-webcam', 'main.c', dependencies: webcam_dep)
