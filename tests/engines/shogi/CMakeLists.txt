sanban_add_path_tests(shogi LAYERS shogi_records shogi_train SOURCES
  csa_writer_test.cpp
  dialects_test.cpp
  loose_records_test.cpp
  move_generation_test.cpp
  net_test.cpp
  records_test.cpp
  rules_test.cpp
  search_test.cpp
  tensions_test.cpp)
sanban_add_end_to_end(shogi OLD_CPU)
sanban_add_end_to_end(shogi_records)

sanban_add_path_tests(shogi_mate_and_book LAYERS shogi_book shogi_mate SOURCES book_test.cpp mate_test.cpp)
sanban_add_end_to_end(shogi_book)
sanban_add_end_to_end(shogi_csa)
sanban_add_end_to_end(shogi_mate OLD_CPU)
sanban_add_end_to_end(shogi_play)
