file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
sanban_add_path_tests(othello SOURCES ${sources} LAYERS othello_rules)
