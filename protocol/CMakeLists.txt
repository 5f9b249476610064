# Each protocol's folder adds its own sources.
add_library(sanban_protocol STATIC
  cli/batch.cpp
  cli/bench.cpp
  cli/launcher.cpp
  cli/learning.cpp
  cli/program.cpp
  cli/records.cpp
  cli/shared_options.cpp
  cli/view.cpp
  session/command.cpp
  session/line_reader.cpp
  session/options.cpp
  session/session.cpp)
target_link_libraries(sanban_protocol PUBLIC sanban_common sanban_viewer PRIVATE Boost::program_options)
set_source_files_properties(cli/program.cpp PROPERTIES COMPILE_DEFINITIONS SANBAN_VERSION="${PROJECT_VERSION}")
if(WIN32)
  target_link_libraries(sanban_protocol PUBLIC ws2_32 mswsock)
endif()

add_subdirectory(csa)
add_subdirectory(gtp)
add_subdirectory(nboard)
add_subdirectory(puyoai)
add_subdirectory(sgf)
add_subdirectory(transport)
add_subdirectory(upi)
add_subdirectory(usi)
