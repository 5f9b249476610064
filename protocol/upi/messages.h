#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/search/limits.h"

// UPI's lines, for the engine's side and the host's. A parser takes what follows the command's name and throws
// InputError. A formatter gives the whole line without its end. Fields, pairs and moves stay text.
namespace sanban::upi {

struct Player {
  std::string field;
  int pair_index = 0;
  bool all_clear = false;  // This and the next are in the long form only.
  int carry = 0;           // Points not yet turned into garbage.

  bool operator==(const Player&) const = default;
};

// Positive counts are against the engine, and negative ones against its opponent.
struct Garbage {
  int fixed = 0;    // Falls after the next placement.
  int pending = 0;  // From a chain that is still running.
  int frames = 0;   // Until the pending garbage is fixed.

  bool operator==(const Garbage&) const = default;
};

struct Position {
  Player own;
  Player other;
  Garbage garbage;

  bool operator==(const Position&) const = default;
};

enum class PositionForm : std::uint8_t {
  kShort,  // The specification's 7 fields.
  kLong,   // upi-gui's 11.
};

Position parse_position(std::string_view arguments);
std::string format_position(const Position& position, PositionForm form);

// In frames, with the specification's defaults.
struct Rule {
  int fall_time = 2;
  int chain_time = 60;
  int set_time = 15;
  int next_time = 7;
  int auto_drop_time = 50;

  bool operator==(const Rule&) const = default;
};

Rule parse_rule(std::string_view arguments);
std::string format_rule(const Rule& rule);

std::vector<std::string> parse_tumo(std::string_view arguments);
std::string format_tumo(std::span<const std::string> pairs);

// "[MS] [movetime MS] [nodes N]". A bare `go` gets the time that upi-gui waits without stalling the game.
Limits parse_go(std::string_view arguments);
// Of the limits, UPI has words for `movetime` and `nodes` only.
std::string format_go(const Limits& limits);

// Three lines, which upi-gui must get in one write and with nothing among them.
std::string format_handshake(std::string_view name, std::string_view author);

struct Info {
  int score;
  std::uint64_t nodes;
  Milliseconds time;
  std::vector<std::string> moves;
};

std::string format_info(const Info& info);

}  // namespace sanban::upi
