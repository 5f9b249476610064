#pragma once

#include <cstdint>

#include "engines/puyo/rules/chain.h"
#include "engines/puyo/search/classic.h"

namespace sanban::puyo::inline SANBAN_ISA {

struct SoloSettings {
  int visible = kVisiblePairs;
  int garbage = 0;  // Falls after every fifth move.
  ClassicParams params;
};

struct SoloGame {
  Chain best;  // By score.
  int moves = 0;
  bool died = false;
  std::uint64_t nodes = 0;
};

// Builds chains alone, until death, move 50 or a chain of 80,000 points.
SoloGame play_solo(std::uint64_t seed, const SoloSettings& settings);

}  // namespace sanban::puyo::inline SANBAN_ISA
