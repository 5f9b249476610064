#include "engines/othello/app/position_report.h"

#include <algorithm>
#include <array>

#include <boost/json.hpp>

#include "engines/othello/records/openings.h"

namespace sanban::othello {

std::string board_text(const Game& line, const SquareLabels& labels) {
  const Position& position = line.position();
  std::array<std::string, Board::kCellCount> cells;
  for (const Square square : Board::cells()) cells[square.index()] = position.symbol(square, '.');
  std::size_t width = 3;
  for (const auto& [move, label] : labels) {
    if (move.is_pass()) continue;
    cells[move.index()] = label;
    width = std::max(width, label.size() + 1);
  }

  std::string text = " ";
  for (int column = 0; column < Board::kWidth; ++column) text += fmt::format("{:>{}c}", 'a' + column, width);
  for (const Square square : Board::cells()) {
    if (square.column() == 0) text += fmt::format("\n{}", square.row() + 1);
    text += fmt::format("{:>{}}", cells[square.index()], width);
  }
  text += "\n" + state_text(position);
  if (const Opening* opening = opening_of(line)) text += fmt::format(" ({})", opening->name);
  return text + '\n';
}

std::string move_table_row(const ScoredLine& line, std::string_view value, std::string_view depth) {
  std::string row = fmt::format("{:<4}{:>7}{:>8} ", line.moves.front().name(), value, depth);
  for (const Move move : line.moves) row += ' ' + move.name();
  return row;
}

boost::json::object position_json(const Game& line) {
  const Position& position = line.position();
  const Opening* opening = opening_of(line);
  return {{"position", position.to_text()},
          {"side", to_lower(name_of(position.mover()))},
          {"empties", position.empty_count()},
          {"opening", opening != nullptr ? boost::json::value(opening->name) : nullptr}};
}

boost::json::value score_json(int score, bool exact) {
  return exact ? boost::json::value(score / kDisc) : boost::json::value(static_cast<double>(score) / kDisc);
}

boost::json::object line_json(const ScoredLine& line) {
  boost::json::array names;
  for (const Move move : line.moves) names.emplace_back(move.name());
  return {{"move", line.moves.front().name()},
          {"value", score_json(line.score, line.exact)},
          {"exact", line.exact},
          {"depth", line.depth},
          {"confidence", line.confidence > 0 ? boost::json::value(line.confidence) : nullptr},
          {"line", std::move(names)}};
}

std::string state_text(const Position& position) {
  return fmt::format("Black (X) {}, White (O) {}: {}", position.discs(kBlack).count(), position.discs(kWhite).count(),
                     position.is_over() ? "game over" : fmt::format("{} to move", name_of(position.mover())));
}

std::string json_line(const boost::json::object& object) { return boost::json::serialize(object) + '\n'; }

}  // namespace sanban::othello
