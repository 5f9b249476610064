sanban_embed_weights(othello_weights eval/net.weights)
sanban_embed_weights(othello_book book/built_in.book)

sanban_compile_for(othello avx2 avx512 neon)
sanban_add_layer(othello rules HOT)
sanban_add_layer(othello eval HOT USES rules LINKS othello_weights)
sanban_add_layer(othello search HOT USES eval)
# In one file with the search, GCC runs out of its budget for inlining and calls perft's move generator.
set_source_files_properties(search/perft.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC would join the two halves of a board in memory, and wait for the stores at every node.
set_source_files_properties(search/endgame/shallow.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS -fno-tree-slp-vectorize)
sanban_add_layer(othello train HOT USES eval)
sanban_add_door(othello)

sanban_add_layer(othello book USES engine LINKS othello_book)
sanban_add_layer(othello records USES rules)
sanban_add_layer(othello view USES records LINKS sanban_viewer)
sanban_add_layer(othello app USES book view LINKS sanban_cli)
sanban_add_program(othello)
