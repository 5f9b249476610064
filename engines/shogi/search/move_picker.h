#pragma once

#include <cstdint>

#include "engines/shogi/eval/score.h"
#include "engines/shogi/rules/position.h"
#include "engines/shogi/search/move_history.h"
#include "engines/shogi/search/node_context.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {

// Hands out a position's moves, the most promising first, and generates them only when they are needed.
class MovePicker {
 public:
  // Room for one position's moves, each with its rank in the high 16 bits.
  using Buffer = MoveList<std::int32_t, kMaxMoves>;

  // `first` is a legal move, or none.
  MovePicker(const Position& position, const NodeContext& context, Policy policy, MoveHistory& history, Move first,
             Buffer& buffer)
      : position_(position),
        context_(context),
        policy_(policy),
        history_(history.view(position, context)),
        first_(first),
        buffer_(buffer) {}

  // The first move, and then the captures with at most so much surprise. Move::none() at the end.
  Move next_capture(int limit);
  // After those, the same for the checks that capture nothing.
  Move next_check(int limit);
  // The moves of `next_capture`, and then all others.
  Move next(int capture_limit);
  // Of those others, it then hands out only checks, captures and promotions. Not for a position in check.
  void skip_quiet_moves() { skips_quiet_moves_ = true; }

  // All below concern the latest move.
  bool is_first() const { return stage_ == Stage::kFirst; }
  int surprise() const { return surprise_; }
  // The first move has none.
  FeatureList features() const;
  // Tells the history how it fared. `rate` is the step for a forecast that was wholly wrong, in 256ths of the range.
  void learn(bool beat_alpha, int rate) const;
  void record_gain(Score gain) const { history_.record_gain(parts_of(position_, latest_), gain); }

 private:
  enum class Stage : std::uint8_t { kStart, kFirst, kCaptures, kChecks, kRest };

  void add_tactical(const Moves& moves);
  void add_rest();
  Move next_tactical(int limit);
  Move hand_out(std::int32_t entry, int node_logit);
  std::int32_t best_entry() const;

  const Position& position_;
  const NodeContext& context_;
  Policy policy_;
  MoveHistory::View history_;
  Move first_;
  Buffer& buffer_;
  Stage stage_ = Stage::kStart;
  bool skips_quiet_moves_ = false;
  Move latest_ = Move::none();
  int surprise_ = kSurpriseOfTableMove;
  int count_ = 0;  // Of the moves so far.
};

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
