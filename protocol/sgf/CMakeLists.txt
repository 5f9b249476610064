target_sources(sanban_protocol PRIVATE charset.cpp reader.cpp tree.cpp writer.cpp)
