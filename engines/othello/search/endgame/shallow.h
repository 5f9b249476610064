#pragma once

#include <cstdint>
#include <vector>

#include "engines/othello/rules/discs.h"
#include "engines/othello/search/endgame/parity.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {
namespace endgame {

// Solves positions that are too small for the evaluation and the shared table. Each thread has its own.
class ShallowSolver {
 public:
  ShallowSolver() : cache_(std::size_t{1} << kCacheBits) {}

  // A fail-soft null window search. `moves` are all that the side to move has.
  int solve(Discs discs, Squares moves, int empties, int threshold);
  void clear();

  std::uint64_t nodes = 0;

 private:
  // Small enough to stay in the processor's cache. Nearly all transpositions down here are recent.
  static constexpr int kCacheBits = 12;

  struct CacheEntry {
    Discs discs;
    int threshold = 0;
    int score = 0;
  };

  template <int MaxEmpties>
  int dispatch(Discs discs, Squares moves, int empties, int threshold);
  template <int Empties>
  int solve(Discs discs, Squares moves, Squares odd, int threshold);
  template <int Empties>
  int search_sorted_moves(Discs discs, Squares moves, EmptySquares empty, int threshold);
  CacheEntry& slot_of(Discs discs);

  std::vector<CacheEntry> cache_;
};

}  // namespace endgame
}  // namespace SANBAN_ISA
}  // namespace sanban::othello
