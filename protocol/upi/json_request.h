#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/search/limits.h"
#include "protocol/upi/messages.h"

// The JSON requests that stand alone. Numbers are checked here, while fields and pairs stay text.
namespace sanban::upi {

inline constexpr std::size_t kMostPairs = 128;

struct JsonPlacement {
  int x;  // 1 to 6.
  int rotation;
};

struct JsonPlayer {
  std::string field;  // Rows from the top, joined by '/'.
  std::vector<std::string> pairs;
  std::vector<int> row14;  // The columns, 1 to 6, that have a puyo there.
  bool all_clear = false;
};

struct MoveRequest {
  JsonPlayer own;  // With at least one pair.
  std::optional<JsonPlayer> opponent;
  Garbage garbage;
  Limits limits;
  std::optional<int> level;
  std::optional<std::string> strategy;
  std::optional<JsonPlacement> place;
};

struct MoveReply {
  std::vector<JsonPlacement> plan;  // Empty where there is no move. The rest is the outcome of its first placement.
  std::string move;
  int chain = 0;
  int score = 0;
  std::vector<std::string> field;
  std::vector<int> row14;
  bool all_clear = false;
  bool dead = false;
};

// The line that answers `line`, which carries the error where the request is bad or `answer` throws InputError.
// A `cancel` has no reply, and gives an empty string.
std::string answer_json(std::string_view line, const std::function<MoveReply(const MoveRequest&)>& answer);

// For a request whose id cannot be known.
std::string format_json_error(std::string_view cause);

}  // namespace sanban::upi
