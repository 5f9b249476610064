target_sources(sanban_protocol PRIVATE dialect.cpp messages.cpp)
