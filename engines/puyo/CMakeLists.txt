sanban_add_layer(puyo rules SOURCES
  rules/chain.cpp
  rules/duel.cpp
  rules/frames.cpp
  rules/garbage.cpp
  rules/notation.cpp
  rules/puyop.cpp
  rules/reach.cpp
  rules/sequence.cpp)
sanban_add_layer(puyo records SOURCES records/duel_record.cpp records/story.cpp records/upi_host.cpp
  USES rules LINKS sanban_protocol)
sanban_embed_weights(puyo_weights eval/promise.weights)
sanban_add_layer(puyo eval SOURCES eval/promise.cpp eval/shape.cpp eval/trigger.cpp USES rules LINKS puyo_weights)
sanban_add_layer(puyo search USES eval SOURCES
  search/beam.cpp
  search/classic.cpp
  search/forecast.cpp
  search/future.cpp
  search/planner.cpp
  search/player.cpp
  search/solo.cpp
  search/tactics.cpp)
sanban_add_layer(puyo train SOURCES train/learner.cpp train/regression.cpp USES search)
sanban_add_layer(puyo app USES records train LINKS sanban_protocol SOURCES
  app/duel_watcher.cpp
  app/manner_options.cpp
  app/puyoai_command.cpp
  app/requests.cpp
  app/run.cpp
  app/serve_command.cpp
  app/solo_command.cpp
  app/train_command.cpp
  app/upi_engine.cpp)
sanban_add_engine(puyo)
