target_sources(sanban_protocol PRIVATE dialect.cpp json_object.cpp json_request.cpp messages.cpp)
target_link_libraries(sanban_protocol PUBLIC Boost::json)
