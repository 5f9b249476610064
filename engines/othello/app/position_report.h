#pragma once

// What the reports on one position have in common.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/json/object.hpp>

#include "engines/othello/engine.h"
#include "engines/othello/rules/game.h"

namespace sanban::othello {

// Something short to write on the square of a move, such as its value.
using SquareLabels = std::vector<std::pair<Move, std::string>>;

// Such as "Black (X) 2, White (O) 2: Black to move".
std::string state_text(const Position& position);
// The board at the end of a line of play, and under it the discs, the turn and the opening.
std::string board_text(const Game& line, const SquareLabels& labels);
inline constexpr std::string_view kMoveTableHead = "Move  Value   Depth  Line\n";
// A row under it, without the end of the line.
std::string move_table_row(const ScoredLine& line, std::string_view value, std::string_view depth);
// The board's facts as the first members of a JSON object.
boost::json::object position_json(const Game& line);
// In discs, and a whole number where it is exact.
boost::json::value score_json(int score, bool exact);
boost::json::object line_json(const ScoredLine& line);

std::string json_line(const boost::json::object& object);

}  // namespace sanban::othello
