file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
sanban_add_path_tests(othello SOURCES ${sources} LAYERS othello_records othello_train)
sanban_add_end_to_end(othello OLD_CPU)
sanban_add_end_to_end(othello_records)
