# For find_package(Sanban). It defines Sanban::board, Sanban::shogi_rules, Sanban::othello_rules and Sanban::puyo_rules.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/SanbanTargets.cmake)
