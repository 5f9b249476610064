#pragma once

#include <cstdint>

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/move.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// A weak opponent should err as people do: it looks less far ahead, overlooks replies, and does not think of every
// move. Which moves it misses follows from the `seed` of a search.
struct Skill {
  std::uint64_t soft_nodes = UINT64_MAX;
  Score noise = 0;      // Less than the capture of a pawn, so that it gives nothing away knowingly.
  int oversight = 0;    // The percentage of captures, checks and mates that it misses after its own move,
  int inattention = 0;  // and of its own moves.

  // From 1 to Settings::kFullStrength.
  static Skill of(int strength);
  static int strength_of_level(int skill_level);

  // What it takes off the score of a move at the root.
  Score penalty(Move move, std::uint64_t seed) const;
  bool overlooks(Move move, Move last, std::uint64_t seed) const;
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
