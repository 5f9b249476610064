# Adds one layer of a game, such as its rules, as the library <game>_<layer>_<path> for every code path.
# USES names earlier layers of the same game, LINKS any other library.
function(sanban_add_layer game layer)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;USES;LINKS")
  set(base sanban_common)
  if(layer STREQUAL "rules")
    set(base sanban_board)
  endif()
  foreach(path IN LISTS SANBAN_PATHS)
    set(target ${game}_${layer}_${path})
    add_library(${target} STATIC ${arg_SOURCES})
    sanban_use_path(${target} ${path})
    target_link_libraries(${target} PUBLIC ${base} ${arg_LINKS})
    foreach(used IN LISTS arg_USES)
      target_link_libraries(${target} PUBLIC ${game}_${used}_${path})
    endforeach()
    set_property(GLOBAL APPEND PROPERTY ${game}_layers_${path} ${target})
  endforeach()
endfunction()

# Adds the executable sanban-<game>, which holds all of the game's layers on every path.
function(sanban_add_engine game)
  set(target sanban-${game})
  add_executable(${target} ${PROJECT_SOURCE_DIR}/engines/main.cpp)
  target_compile_definitions(${target} PRIVATE SANBAN_GAME=${game})

  # The linker keeps the first copy that it sees of a template such as std::vector<int>. All portable code comes
  # before the AVX2 code, so that a copy which both use runs on any processor.
  get_property(layers GLOBAL PROPERTY ${game}_layers_portable)
  list(REVERSE layers)
  target_link_libraries(${target} PRIVATE ${layers} sanban_transport sanban_protocol sanban_viewer sanban_common
    sanban_board Boost::json Boost::program_options)
  if("avx2" IN_LIST SANBAN_PATHS)
    target_compile_definitions(${target} PRIVATE SANBAN_HAS_AVX2_PATH=1)
    target_link_libraries(${target} PRIVATE ${game}_app_avx2)
    # Nor may a shared library bind to an AVX2 copy.
    target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  endif()
endfunction()

add_subdirectory(shogi)
add_subdirectory(othello)
add_subdirectory(puyo)
add_subdirectory(match)
