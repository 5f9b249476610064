target_sources(sanban_protocol PRIVATE clock.cpp messages.cpp)
