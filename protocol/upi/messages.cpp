#include "protocol/upi/messages.h"

#include <algorithm>
#include <array>
#include <climits>

#include <fmt/format.h>

#include "common/text/words.h"

namespace sanban::upi {
namespace {

constexpr std::size_t kShortPositionWords = 7;
constexpr std::size_t kLongPositionWords = 11;
constexpr std::size_t kGarbageWords = 3;
constexpr Milliseconds kBareGoTime{100};

struct Timing {
  std::string_view name;
  int Rule::* frames;
};

constexpr std::array kTimings{Timing{"falltime", &Rule::fall_time}, Timing{"chaintime", &Rule::chain_time},
                              Timing{"settime", &Rule::set_time}, Timing{"nexttime", &Rule::next_time},
                              Timing{"autodroptime", &Rule::auto_drop_time}};

Player parse_player(Words words) {
  Player player{std::string(words[0]), parse_integer(words[1], "a pair index", 0)};
  if (words.size() > 2) {
    player.all_clear = parse_integer(words[2], "an all-clear flag", 0, 1) == 1;
    player.carry = parse_integer(words[3], "a score", 0);
  }
  return player;
}

std::string format_player(const Player& player, PositionForm form) {
  const std::string text = fmt::format("{} {}", player.field, player.pair_index);
  return form == PositionForm::kShort ? text : fmt::format("{} {:d} {}", text, player.all_clear, player.carry);
}

std::string_view value_after(Words words, std::size_t name) {
  if (name + 1 == words.size()) throw InputError("{} needs a value", quote(words[name]));
  return words[name + 1];
}

Milliseconds parse_time(std::string_view word) { return Milliseconds(parse_integer(word, "the time for go", 0)); }

}  // namespace

Position parse_position(std::string_view arguments) {
  const std::vector<std::string_view> all = split_words(arguments);
  if (all.size() != kShortPositionWords && all.size() != kLongPositionWords) {
    throw InputError("position needs 7 or 11 fields, not {}", all.size());
  }
  const Words words = all;
  const std::size_t per_player = (words.size() - kGarbageWords) / 2;
  const Words garbage = words.last(kGarbageWords);
  return {parse_player(words.first(per_player)),
          parse_player(words.subspan(per_player, per_player)),
          {parse_integer(garbage[0], "fixed garbage", -INT_MAX), parse_integer(garbage[1], "pending garbage", -INT_MAX),
           parse_integer(garbage[2], "frames", -INT_MAX)}};
}

std::string format_position(const Position& position, PositionForm form) {
  const auto [fixed, pending, frames] = position.garbage;
  return fmt::format("position {} {} {} {} {}", format_player(position.own, form), format_player(position.other, form),
                     fixed, pending, frames);
}

Rule parse_rule(std::string_view arguments) {
  const std::vector<std::string_view> words = split_words(arguments);
  Rule rule;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    const auto timing = std::ranges::find(kTimings, to_lower(words[i]), &Timing::name);
    if (timing == kTimings.end()) throw InputError("unknown rule {}", quote(words[i]));
    rule.*timing->frames = parse_integer(value_after(words, i), timing->name, 0);
  }
  return rule;
}

std::string format_rule(const Rule& rule) {
  std::string line = "rule";
  for (const Timing& timing : kTimings) line += fmt::format(" {} {}", timing.name, rule.*timing.frames);
  return line;
}

std::vector<std::string> parse_tumo(std::string_view arguments) {
  const std::vector<std::string_view> words = split_words(arguments);
  if (words.empty()) throw InputError("tumo needs at least one pair");
  return {words.begin(), words.end()};
}

std::string format_tumo(std::span<const std::string> pairs) {
  return to_lower(fmt::format("tumo {}", fmt::join(pairs, " ")));
}

Limits parse_go(std::string_view arguments) {
  const std::vector<std::string_view> words = split_words(arguments);
  Limits limits;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (equals_ignoring_case(words[i], "nodes")) {
      limits.nodes = parse_integer<std::uint64_t>(value_after(words, i++), "nodes", 1);
    } else if (equals_ignoring_case(words[i], "movetime")) {
      limits.movetime = parse_time(value_after(words, i++));
    } else {
      limits.movetime = parse_time(words[i]);
    }
  }
  if (!limits.fixed()) limits.movetime = kBareGoTime;
  return limits;
}

std::string format_go(const Limits& limits) {
  std::string line = "go";
  if (limits.movetime) line += fmt::format(" {}", limits.movetime->count());
  if (limits.nodes) line += fmt::format(" nodes {}", *limits.nodes);
  return line;
}

std::string format_handshake(std::string_view name, std::string_view author) {
  return fmt::format("id name {}\nid author {}\nupiok", name, author);
}

std::string format_info(const Info& info) {
  return fmt::format("info depth {} score cp {} nodes {} time {} pv {}", info.moves.size(), info.score, info.nodes,
                     info.time.count(), fmt::join(info.moves, " "));
}

}  // namespace sanban::upi
