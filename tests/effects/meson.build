foreach name : ['blurs', 'colors', 'kernels', 'trails']
  suites += {name: {'sources': files(name + '.c'), 'env': one_process}}
endforeach

# It picks its own back ends and APIs.
suites += {'generic': {'sources': files('generic.c'),
  'dependencies': core_dep, 'each_driver': false, 'env': one_process}}
