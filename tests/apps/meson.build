foreach name : ['docs', 'api']
  test(name, reference, args: 'check-' + name, suite: 'once', env: test_env,
    workdir: meson.project_source_root(), depends: plugin)
endforeach
