#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/board/side.h"
#include "protocol/csa/clock.h"

// The server protocol of the Computer Shogi Association, version 1.2, from the client's side. Moves and positions stay
// text here.
namespace sanban::csa {

inline constexpr int kUsualPort = 4081;
inline constexpr std::string_view kSummaryBegin = "BEGIN Game_Summary";
inline constexpr std::string_view kSummaryEnd = "END Game_Summary";

struct Summary {
  std::string id;
  BySide<std::string> names;
  Side our_side = Side::kFirst;
  int max_moves = 0;  // 0 is no limit.
  bool allows_declaration = false;
  BySide<TimeRules> time;
  std::vector<std::string> position;  // Lines of a CSA record, which name the side to move and may hold moves.
};

// Takes the lines between kSummaryBegin and kSummaryEnd, and passes over fields that it does not know.
// Throws InputError.
Summary parse_summary(std::span<const std::string> lines);

// "+7776FU,T12".
struct MoveReport {
  std::string move;
  std::optional<Milliseconds> time;
};

// Empty for any other line.
std::optional<MoveReport> parse_move_report(std::string_view line, const BySide<TimeRules>& time);

enum class Result : std::uint8_t { kWin, kLoss, kDraw, kInterrupted };

// Reads the line that ends a game, such as "#WIN".
std::optional<Result> parse_result(std::string_view line);

// Where a password starts with the name of a game, as in "floodgate-300-10F,TRIP", what follows that name's comma.
// Only shogi-server, which runs floodgate, takes such passwords.
std::optional<std::string_view> trip_of(std::string_view password);

}  // namespace sanban::csa
