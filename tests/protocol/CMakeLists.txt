file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
sanban_add_test(protocol SOURCES ${sources} LINKS sanban_protocol)
