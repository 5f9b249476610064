target_sources(sanban_protocol PRIVATE clock.cpp dialect.cpp extensions.cpp)
