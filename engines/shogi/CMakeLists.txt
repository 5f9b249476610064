sanban_add_layer(shogi rules SOURCES
  rules/attacks.cpp
  rules/declaration.cpp
  rules/game_line.cpp
  rules/history.cpp
  rules/legality.cpp
  rules/move_generation.cpp
  rules/notation.cpp
  rules/position.cpp)
sanban_add_layer(shogi mate USES rules SOURCES
  mate/checks.cpp
  mate/line.cpp
  mate/proof_table.cpp
  mate/prover.cpp
  mate/solver.cpp)
sanban_add_layer(shogi book USES rules SOURCES book/book.cpp book/book_lines.cpp)
sanban_add_layer(shogi records USES rules LINKS sanban_viewer SOURCES
  records/analysis.cpp
  records/csa_notation.cpp
  records/csa_parser.cpp
  records/csa_writer.cpp
  records/kif_line.cpp
  records/kif_notation.cpp
  records/kif_parser.cpp
  records/kif_words.cpp
  records/kif_writer.cpp
  records/record.cpp
  records/record_builder.cpp
  records/record_file.cpp
  records/story.cpp
  records/usi_parser.cpp
  records/writing.cpp)
sanban_embed_weights(shogi_weights eval/net.weights)
sanban_add_layer(shogi eval USES rules LINKS shogi_weights SOURCES
  eval/evaluator.cpp
  eval/formula.cpp
  eval/net_file.cpp
  eval/nn_bin.cpp
  eval/older_nets.cpp
  eval/own_net.cpp
  eval/tensions.cpp)
sanban_add_layer(shogi search USES eval SOURCES
  search/alpha_beta.cpp
  search/checks.cpp
  search/deepening.cpp
  search/exchange.cpp
  search/histories.cpp
  search/move_picker.cpp
  search/search.cpp
  search/selectivity.cpp
  search/worker.cpp)
sanban_add_layer(shogi train USES search SOURCES
  train/model.cpp
  train/optimizer.cpp
  train/sample.cpp
  train/selfplay.cpp
  train/trainer.cpp)
sanban_add_layer(shogi app USES book mate records train LINKS sanban_transport SOURCES
  app/annotator.cpp
  app/bench.cpp
  app/book_options.cpp
  app/csa_client.cpp
  app/csa_command.cpp
  app/csa_game.cpp
  app/csa_link.cpp
  app/info_printer.cpp
  app/learning_commands.cpp
  app/mate_command.cpp
  app/player.cpp
  app/record_commands.cpp
  app/record_formats.cpp
  app/run.cpp
  app/state_json.cpp
  app/usi_engine.cpp)
sanban_add_engine(shogi)
