# All headers lie under one root, so link lists alone cannot keep a layer from including one that stands above it.
# Everything links the board core, and that is built only after this check.
set(stamp ${PROJECT_BINARY_DIR}/layers.checked)
file(REMOVE ${stamp})  # Sources may have been added.
add_custom_command(OUTPUT ${stamp}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSTAMP=${stamp} -P ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
  DEPFILE ${stamp}.d
  COMMENT "Checking the layers"
  VERBATIM)
add_custom_target(sanban_layers DEPENDS ${stamp})
add_dependencies(sanban_board sanban_layers)
