#pragma once

// Where a disc may go, and what it flips.

#include <cstdint>

#include "engines/othello/rules/board.h"
#include "engines/othello/rules/fill.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

// The opponent's runs along a line that one of our discs closes at one end. A move closes the other.
template <class Word, class Stride>
class ClosedRuns {
 public:
  [[gnu::always_inline]] ClosedRuns(Word own, Word flippable, Stride stride)
      : flippable_(flippable), stride_(stride), from_own_(fill(own, flippable, stride)) {}

  // Those that are empty are the moves.
  [[gnu::always_inline]] Word other_ends() const {
    return (from_own_.rising & flippable_) << stride_ | (from_own_.falling & flippable_) >> stride_;
  }

  // A disc flips if a fill from the move reaches it one way, and the fill from our discs the other way.
  [[gnu::always_inline]] Word flips(Word move) const {
    const Fill<Word> from_move = fill(move, flippable_, stride_);
    return (from_move.rising & from_own_.falling) | (from_move.falling & from_own_.rising);
  }

 private:
  Word flippable_;
  Stride stride_;
  Fill<Word> from_own_;
};

// One line after another. `Word` is a set of squares, or one for each of several positions.
template <class Word>
[[gnu::always_inline]] inline Word playable(Word own, Word other) {
  return ~(own | other) & join_lines([&](std::uint64_t inner, int stride) __attribute__((always_inline)) {
    return ClosedRuns(own, other & inner, stride).other_ends();
  });
}

#if SANBAN_AVX2 || SANBAN_NEON

[[gnu::always_inline]] inline ClosedRuns<Lanes, Lanes> closed_runs(Lanes own, Lanes other) {
  return {own, other & kInner, kStrides};
}

[[gnu::always_inline]] inline Squares playable_squares(Squares own, Squares other) {
  return join_lanes(closed_runs(broadcast(own), broadcast(other)).other_ends()) - (own | other);
}

[[gnu::always_inline]] inline Squares flipped_discs(Squares own, Squares other, Square square) {
  return join_lanes(closed_runs(broadcast(own), broadcast(other)).flips(broadcast(Squares(square))));
}

#else

inline Squares playable_squares(Squares own, Squares other) { return Squares(playable(own.bits(), other.bits())); }

// Few of a move's lines start with an opponent's disc, so it pays to test them one by one.
inline Squares flipped_discs(Squares own, Squares other, Square square) {
  const std::uint64_t move = Squares(square).bits();
  return Squares(join_lines([&](std::uint64_t inner, int stride) __attribute__((always_inline)) {
    const std::uint64_t flippable = other.bits() & inner;
    const bool has_run = ((move << stride | move >> stride) & flippable) != 0;
    return has_run ? ClosedRuns(own.bits(), flippable, stride).flips(move) : 0;
  }));
}

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
