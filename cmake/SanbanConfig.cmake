# For find_package(Sanban). It defines Sanban::board, Sanban::shogi_rules, Sanban::othello_rules and Sanban::puyo_rules.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/SanbanTargets.cmake)
# Not exported, since the build that made this package may have had an {fmt} of its own.
set_property(TARGET Sanban::board APPEND PROPERTY INTERFACE_LINK_LIBRARIES fmt::fmt)
