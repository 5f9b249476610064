sanban_add_layer(shogi rules SOURCES
  rules/attacks.cpp
  rules/declaration.cpp
  rules/game_line.cpp
  rules/history.cpp
  rules/move_generation.cpp
  rules/notation.cpp
  rules/position.cpp)
sanban_add_layer(shogi records USES rules SOURCES
  records/csa_notation.cpp
  records/csa_writer.cpp
  records/record.cpp
  records/writing.cpp)
sanban_add_layer(shogi eval USES rules SOURCES eval/evaluate.cpp)
sanban_add_layer(shogi search USES eval SOURCES search/exchange.cpp search/move_picker.cpp search/search.cpp)
sanban_add_layer(shogi app USES search LINKS sanban_protocol SOURCES
  app/bench.cpp
  app/run.cpp
  app/state_json.cpp
  app/usi_engine.cpp)
sanban_add_engine(shogi)
