# A library of its own, since only hosts and network clients need it.
add_library(sanban_transport STATIC child_process.cpp process_tree.cpp tcp_connection.cpp)
target_link_libraries(sanban_transport PUBLIC sanban_protocol)
target_compile_definitions(sanban_transport PRIVATE BOOST_PROCESS_USE_STD_FS)
