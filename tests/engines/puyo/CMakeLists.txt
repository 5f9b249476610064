foreach(path IN LISTS SANBAN_PATHS)
  add_library(puyo_twin_${path} STATIC plain_twin.cpp)
  target_link_libraries(puyo_twin_${path} PUBLIC puyo_search_${path})
  sanban_use_path(puyo_twin_${path} ${path})

  # For scripts/bench/puyo.py.
  add_executable(puyo_bench_${path} bench.cpp)
  set_target_properties(puyo_bench_${path} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(puyo_bench_${path} PRIVATE puyo_twin_${path})
  sanban_use_path(puyo_bench_${path} ${path})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
sanban_add_path_tests(puyo SOURCES ${sources} LAYERS puyo_twin puyo_app)
sanban_add_end_to_end(puyo OLD_CPU)
sanban_add_end_to_end(puyo_hosts)
