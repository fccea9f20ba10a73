foreach name : ['blurs', 'colors', 'kernels', 'trails']
  suites += {name: {'sources': files(name + '.c')}}
endforeach

# It picks its own back ends and APIs.
suites += {'generic': {'sources': files('generic.c'),
  'dependencies': core_dep, 'each_driver': false}}
