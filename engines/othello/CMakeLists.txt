sanban_add_layer(othello rules SOURCES rules/board.cpp rules/game.cpp rules/position.cpp rules/stability.cpp)
sanban_add_layer(othello records USES rules LINKS sanban_protocol SOURCES
  records/ggf.cpp records/notation.cpp records/record.cpp records/record_file.cpp records/story.cpp
  records/transcript.cpp records/wthor.cpp)
sanban_embed_weights(othello_weights eval/net.weights)
sanban_add_layer(othello eval USES rules LINKS othello_weights SOURCES
  eval/evaluation.cpp eval/net.cpp eval/patterns.cpp)
sanban_add_layer(othello search USES eval SOURCES search/handicap.cpp search/midgame.cpp search/searcher.cpp
  search/endgame/lookahead.cpp search/endgame/prover.cpp search/endgame/shallow.cpp search/endgame/team.cpp
  search/solver.cpp)
sanban_add_layer(othello train USES search SOURCES
  train/calibration.cpp train/model.cpp train/selfplay.cpp train/trainer.cpp)
sanban_add_layer(othello app USES records train SOURCES
  app/estimator.cpp app/learning_commands.cpp
  app/annotator.cpp app/game_cursor.cpp app/gtp_engine.cpp app/record_commands.cpp app/run.cpp app/search_commands.cpp
  app/nboard_engine.cpp app/nboard_game.cpp app/solve_command.cpp)
sanban_add_engine(othello)
