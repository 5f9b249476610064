# What every source file is compiled with.
add_library(sanban_settings INTERFACE)
target_include_directories(sanban_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(sanban_settings INTERFACE Boost::headers fmt::fmt Threads::Threads)
if(WIN32)
  target_compile_definitions(sanban_settings INTERFACE _WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
endif()

# These two are compiled once, for the portable path. What depends on the path is in headers.
# The board core is all that a game's rules may need.
add_library(sanban_board STATIC text/words.cpp)
target_link_libraries(sanban_board PUBLIC $<BUILD_INTERFACE:sanban_settings>)

add_library(sanban_common STATIC
  platform/console.cpp
  platform/cpu.cpp
  platform/encoding.cpp
  platform/files.cpp
  platform/host_paths.cpp
  platform/interrupts.cpp
  platform/large_pages.cpp
  platform/progress_bar.cpp
  search/control.cpp
  search/limits.cpp
  search/signals.cpp
  search/thread_pool.cpp
  text/line_splitter.cpp
  text/text_file.cpp)
target_link_libraries(sanban_common PUBLIC sanban_board)

add_subdirectory(learn)
add_subdirectory(viewer)
