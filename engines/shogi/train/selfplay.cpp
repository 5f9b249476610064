#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "common/random.h"
#include "engines/shogi/per_path.h"
#include "engines/shogi/rules/notation.h"
#include "engines/shogi/rules/promotion.h"
#include "engines/shogi/search/see.h"
#include "engines/shogi/train/sample.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// Random moves lead into every kind of opening, and show the net what a bad move costs.
constexpr int kWhollyRandomPlies = 4;
constexpr std::size_t kPartlyRandomPlies = 40;
constexpr int kPliesPerRandomMove = 8;

constexpr int kLambdaPercent = 88;

constexpr std::size_t kMaxPlies = 400;
// There is little more to learn from a game that both sides have long thought decided.
constexpr Score kResignScore = 3500;
constexpr int kResignPlies = 4;

// Most random moves in a game with drops simply give a piece away, which would decide the game at once.
Move random_safe_move(const Position& position, Random& random, Move otherwise) {
  const Moves moves = position.legal_moves();
  const Move move = random.pick(moves);
  const bool safe = see(position, move) >= -capture_value(kPawn) && !declines_free_promotion(position, move);
  return safe ? move : otherwise;
}

struct Ply {
  Score score;
  bool is_random;                // After a random move, the later scores say nothing about this position.
  std::optional<Sample> sample;  // Of a quiet position.
};

// `result` is for the side to move after the last ply.
void label(std::span<const Ply> plies, int result, std::vector<Sample>& samples) {
  const std::size_t first = samples.size();
  Score td_target = result * kResignScore;
  for (const Ply& ply : std::views::reverse(plies)) {
    result = -result;
    const Score score = std::clamp(ply.score, -kResignScore, kResignScore);
    td_target = ply.is_random ? score : (score * (100 - kLambdaPercent) - td_target * kLambdaPercent) / 100;
    if (!ply.sample) continue;
    samples.push_back(*ply.sample);
    samples.back().result = static_cast<std::int8_t>(result);
    samples.back().td_target = static_cast<std::int16_t>(td_target);
  }
  std::ranges::reverse(std::span(samples).subspan(first));
}

}  // namespace
}  // namespace SANBAN_ISA

template <>
void play_on<kThisIsa>(Engine& engine, std::uint64_t seed, std::vector<Sample>& samples) {
  Random random(seed);
  GameLine game(parse_sfen(kStartSfen));
  for (int ply = 0; ply < kWhollyRandomPlies; ++ply) game.play(random.pick(game.position().legal_moves()));

  std::vector<Ply> plies;
  for (int decided_plies = 0;
       plies.size() < kMaxPlies && game.history().repetition(/*occurrences=*/2) == Repetition::kNone;) {
    const Position& position = game.position();
    const SearchResult result = engine.search(game, {});
    const Score score = result.lines.empty()        ? -kMateScore
                        : may_declare_win(position) ? kMateScore
                                                    : result.best().score;
    decided_plies = std::abs(score) >= kResignScore ? decided_plies + 1 : 0;
    if (is_mate(score) || decided_plies >= kResignPlies) {
      label(plies, score > 0 ? 1 : -1, samples);
      return;
    }

    const Move best = result.best().moves.front();
    // The net is only asked about positions that quiescence leaves alone.
    const bool quiet = !position.in_check() && !position.at(best.to()) && !is_decisive(score);
    const bool may_be_random = quiet && plies.size() < kPartlyRandomPlies && random.below(kPliesPerRandomMove) == 0;
    const Move move = may_be_random ? random_safe_move(position, random, best) : best;
    plies.push_back({score, move != best, quiet ? std::optional(make_sample(position, score)) : std::nullopt});
    game.play(move);
  }
  label(plies, /*result=*/0, samples);
}

}  // namespace sanban::shogi
