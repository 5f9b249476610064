sanban_add_layer(puyo rules SOURCES
  rules/chain.cpp
  rules/duel.cpp
  rules/frames.cpp
  rules/garbage.cpp
  rules/notation.cpp
  rules/reach.cpp
  rules/sequence.cpp)
sanban_add_layer(puyo records SOURCES records/duel_record.cpp records/story.cpp records/upi_host.cpp
  USES rules LINKS sanban_protocol)
sanban_add_layer(puyo eval SOURCES eval/shape.cpp USES rules)
sanban_add_layer(puyo search SOURCES search/classic.cpp search/solo.cpp USES eval)
sanban_add_layer(puyo app SOURCES app/requests.cpp app/run.cpp app/solo_command.cpp app/upi_engine.cpp
  USES records search LINKS sanban_protocol)
sanban_add_engine(puyo)
