# Compiled once, for the portable path. What depends on the path is in headers.
add_library(sanban_common STATIC
  platform/console.cpp
  platform/cpu.cpp
  platform/encoding.cpp
  platform/files.cpp
  platform/large_pages.cpp
  platform/progress_bar.cpp
  search/control.cpp
  search/limits.cpp
  search/signals.cpp
  search/thread_pool.cpp
  text/line_splitter.cpp
  text/text_file.cpp
  text/words.cpp)
target_include_directories(sanban_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sanban_common PUBLIC Boost::headers fmt::fmt Threads::Threads)
if(WIN32)
  target_compile_definitions(sanban_common PUBLIC _WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
endif()

add_subdirectory(learn)
add_subdirectory(viewer)
