#pragma once

#include "engines/othello/rules/discs.h"

namespace sanban::othello {
inline namespace SANBAN_ISA {

#if SANBAN_AVX2 || SANBAN_NEON

// Discs that stay in vector registers from one move to the next, a copy in each lane. Moving a board there and back
// takes as long as flipping does.
class WideDiscs {
 public:
  [[gnu::always_inline]] explicit WideDiscs(Discs discs) : WideDiscs(broadcast(discs.own), broadcast(discs.other)) {}

  Discs narrow() const { return {Squares(own_[0]), Squares(other_[0])}; }
  [[gnu::always_inline]] Squares playable(Squares empties) const { return join_lanes(runs_.other_ends()) & empties; }

  [[gnu::always_inline]] WideDiscs after(Square square) const {
    const Lanes move = broadcast(Squares(square));
    const Lanes flipped = join_in_every_lane(runs_.flips(move));
    return {other_ ^ flipped, (own_ | move) ^ flipped};
  }
  [[gnu::always_inline]] WideDiscs after_pass() const { return {other_, own_}; }
  [[gnu::always_inline]] Squares flips(Square square) const {
    return join_lanes(runs_.flips(broadcast(Squares(square))));
  }

 private:
  [[gnu::always_inline]] WideDiscs(Lanes own, Lanes other) : own_(own), other_(other), runs_(closed_runs(own, other)) {}

  Lanes own_;
  Lanes other_;
  ClosedRuns<Lanes, Lanes> runs_;
};

#else

class WideDiscs {
 public:
  explicit WideDiscs(Discs discs) : discs_(discs) {}

  Discs narrow() const { return discs_; }
  Squares playable(Squares /*empties*/) const { return discs_.playable(); }

  WideDiscs after(Square square) const { return WideDiscs(discs_.after(square)); }
  WideDiscs after_pass() const { return WideDiscs(discs_.after_pass()); }
  Squares flips(Square square) const { return discs_.flips(square); }

 private:
  Discs discs_;
};

#endif

}  // namespace SANBAN_ISA
}  // namespace sanban::othello
