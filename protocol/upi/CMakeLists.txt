target_sources(sanban_protocol PRIVATE dialect.cpp json_object.cpp json_request.cpp messages.cpp open_requests.cpp scheduler.cpp server.cpp)
target_link_libraries(sanban_protocol PUBLIC Boost::json)
