#include "engines/shogi/records/kif_line.h"

#include "common/text/words.h"
#include "engines/shogi/records/kif_notation.h"
#include "engines/shogi/records/kif_words.h"
#include "engines/shogi/records/scanning.h"

namespace sanban::shogi::inline SANBAN_ISA {
namespace {

using enum KifLine::Kind;

std::optional<KifLine> as_moves(std::string_view line) {
  std::string_view rest = line;
  if (const std::optional<std::int64_t> number = take_number(rest)) {
    take(rest, ".");
    take_blanks(rest);
    std::string_view probe = rest;
    if (take_kif_move(probe) || take_kif_ending(probe, kBlack))
      return KifLine{.kind = kNumberedMove, .text = rest, .number = *number};
  }
  rest = line;
  return take_kif_move(rest) ? std::optional(KifLine{kMoves, line}) : std::nullopt;
}

std::optional<KifLine> as_part_of_diagram(std::string_view line) {
  if (line.starts_with("+--")) return KifLine{kFrame};
  if (take(line, "|")) return KifLine{kRank, line};
  if (take_any(line, {"手数＝", "手数="})) {
    const std::optional<std::int64_t> number = take_number(line);
    return number ? std::optional(KifLine{.kind = kMovesPlayed, .text = trim(line), .number = *number}) : std::nullopt;
  }
  if (const std::optional<Side> side = take_kif_side(line)) {
    return line == "番" ? std::optional(KifLine{.kind = kTurn, .side = *side}) : std::nullopt;
  }
  for (int file = Board::kWidth; file >= 1; --file, take_blanks(line)) {
    if (take_kif_digit(line) != file) return std::nullopt;
  }
  return KifLine{kFrame};
}

std::optional<KifLine> as_header(std::string_view line) {
  const std::size_t colon = std::min(line.find("："), line.find(':'));
  if (colon == std::string_view::npos || colon == 0 || is_ascii_digit(line[0])) return std::nullopt;
  const std::string_view key = trim(line.substr(0, colon));
  std::string_view value = trim(line.substr(colon + (line[colon] == ':' ? 1 : std::string_view("：").size())));
  if (key == "変化") return KifLine{.kind = kVariation, .number = take_number(value).value_or(0)};
  if (key == "手合割" && (value.empty() || handicap_position(value))) return KifLine{kHandicap, value};
  std::string_view after_side = key;
  if (const std::optional<Side> side = take_kif_side(after_side)) {
    if (after_side.empty()) return KifLine{kName, value, key, *side};
    if (after_side == "の持駒" || after_side == "の持ち駒") return KifLine{kHand, value, key, *side};
  }
  const bool is_sentence = split_words(key).size() > 1 || value.starts_with("//");
  return is_sentence ? std::nullopt : std::optional(KifLine{kHeader, value, key});
}

}  // namespace

KifLine classify_kif_line(std::string_view line) {
  const std::string_view head = line.substr(0, std::string_view("#KIF version").size());
  if (equals_ignoring_case(head, "#KIF version") || equals_ignoring_case(head, "#KI2 version")) return {kSignature};
  if (take(line, "#")) return {kRemark, line};
  if (take(line, "*")) return {kComment, line};
  if (take(line, "&")) return {kBookmark, line};
  line = trim(line);
  if (line.starts_with("手数--")) return {kColumnTitles};
  if (line.starts_with("まで")) return {kSummary, line};
  for (const auto classify : {as_moves, as_part_of_diagram, as_header}) {
    if (const std::optional<KifLine> known = classify(line)) return *known;
  }
  return {kUnknown, line};
}

}  // namespace sanban::shogi::inline SANBAN_ISA
