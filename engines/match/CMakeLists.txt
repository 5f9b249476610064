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
  settings/command_line.cpp
  settings/engine_words.cpp
  statistics/elo.cpp
  statistics/sprt.cpp
  statistics/standings.cpp
  statistics/table.cpp
  tournament/adjudicator.cpp
  tournament/court.cpp
  tournament/folder.cpp
  tournament/journal.cpp
  tournament/json_formats.cpp
  tournament/merge.cpp
  tournament/pages.cpp
  tournament/runner.cpp
  tournament/schedule.cpp)
target_link_libraries(sanban_match
  PUBLIC sanban_transport
  PRIVATE shogi_records_portable othello_records_portable puyo_records_portable Boost::json)

add_executable(sanban-match app/live_table.cpp app/main.cpp)
target_link_libraries(sanban-match PRIVATE sanban_match)
