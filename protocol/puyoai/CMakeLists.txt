target_sources(sanban_protocol PRIVATE messages.cpp)
