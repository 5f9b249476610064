sanban_add_path_tests(board SOURCES bitboard_test.cpp)
