# The runner waits for engines, so the portable path is all that it needs.
add_library(sanban_match STATIC
  check/check.cpp
  check/othello_probes.cpp
  check/usi_probes.cpp
  players/connection.cpp
  players/gtp_player.cpp
  players/nboard_player.cpp
  players/player.cpp
  players/usi_players.cpp
  referees/othello_referee.cpp
  referees/puyo_referee.cpp
  referees/referee.cpp
  referees/shogi_referee.cpp
  statistics/elo.cpp
  statistics/sprt.cpp
  tournament/adjudicator.cpp
  tournament/court.cpp
  tournament/folder.cpp
  tournament/journal.cpp
  tournament/json_formats.cpp
  tournament/merge.cpp
  tournament/pages.cpp
  tournament/runner.cpp
  tournament/schedule.cpp
  tournament/standings.cpp
  tournament/table.cpp)
# Each of these speaks in the names of its own game.
set_source_files_properties(referees/othello_referee.cpp referees/puyo_referee.cpp referees/shogi_referee.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(sanban_match
  PUBLIC sanban_transport
  PRIVATE shogi_records_portable othello_records_portable puyo_records_portable Boost::json)

add_executable(sanban-match app/command_line.cpp app/engine_words.cpp app/live_table.cpp app/main.cpp)
target_link_libraries(sanban-match PRIVATE sanban_match)
