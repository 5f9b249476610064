sanban_add_layer(othello rules SOURCES rules/board.cpp rules/game.cpp rules/position.cpp rules/stability.cpp)
