target_sources(sanban_common PRIVATE container.cpp selfplay.cpp shards.cpp weights.cpp)

# Adds the library <name>, which puts `file` into an executable once, for all code paths. It defines
# `std::string_view sanban::embedded::<name>()`, to be passed to learn::embedded_weights.
function(sanban_embed_weights name file)
  cmake_path(ABSOLUTE_PATH file)
  file(SHA1 ${file} digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  if(WIN32)
    set(section ".rdata,\"dr\"")
  else()
    set(section ".rodata")
  endif()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${name}.cpp @ONLY)
  add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_compile_options(${name} PRIVATE -fno-lto)
endfunction()
