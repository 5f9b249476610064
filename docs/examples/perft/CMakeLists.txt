cmake_minimum_required(VERSION 3.25)
project(Perft LANGUAGES CXX)

find_package(Sanban REQUIRED)
add_executable(perft perft.cpp)
target_link_libraries(perft PRIVATE Sanban::shogi_rules Sanban::othello_rules Sanban::puyo_rules)
