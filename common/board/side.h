#pragma once

#include <array>
#include <cstdint>

#include "common/board/table.h"

namespace sanban {

// The first player is Black in shogi and in Othello.
enum class Side : std::uint8_t { kFirst, kSecond };

inline constexpr std::array kSides{Side::kFirst, Side::kSecond};

constexpr Side opponent(Side side) { return static_cast<Side>(static_cast<int>(side) ^ 1); }

template <class Value>
using BySide = Table<Side, Value, 2>;

}  // namespace sanban
