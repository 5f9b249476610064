// Logistic regression of the policy's weights, by AdaGrad, on the moves of searches that the policy itself steers.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "common/input_error.h"
#include "common/learn/weights.h"
#include "common/random.h"
#include "engines/shogi/eval/nnue.h"
#include "engines/shogi/per_path.h"
#include "engines/shogi/search/lead_features.h"
#include "engines/shogi/search/search.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// A match's openings are random. Neighbouring positions teach much the same, but the table and the history must be
// about as full as in play, or the policy trusts them too much.
constexpr std::size_t kOpeningPlies = 12;
constexpr std::size_t kPliesPerSearch = 3;
constexpr std::size_t kHashMegabytes = 8;
// Neighbours in a tree are alike too, so they wait to be shuffled.
constexpr std::size_t kTrialsPerBatch = 400'000;

constexpr float kRate = 0.12F;
// It keeps the first steps of a rare feature small.
constexpr float kFirstSquaredGradient = 1;
// One game says the same of its board over and over, and must not undo what many others have taught.
constexpr float kFirstSquaredGradientOfLearntBoard = 200;
// The logit of a move must fit into 16 bits.
constexpr long kMaxWeight = 5L * kBit;

// A search that prunes and reduces less than usual, or the policy would never hear of its mistakes.
SearchParameters exploring_parameters() {
  SearchParameters parameters;
  parameters.surprise_limit += kBit;
  parameters.reduction_start += kBit;
  parameters.capture_limit += kBit;
  parameters.lead_limit += 3 * kBit / 2;
  parameters.quiescence_limit += kBit;
  parameters.quiet_check_limit += kBit;
  parameters.futility_margin += 300;
  return parameters;
}

class PolicyTrainer final : public PolicyObserver {
 public:
  PolicyTrainer(Policy start, std::uint64_t seed) : random_(seed), policy_(start.begin(), start.end()) {
    for (const std::int16_t weight : start) weights_.push_back(static_cast<float>(weight) / kBit);
    for (int feature = 0; feature < PolicyFeatures::kCount; ++feature) {
      if (start[feature] != 0) squared_gradients_[feature] = kFirstSquaredGradientOfLearntBoard;
    }
  }

  // Most nodes are next to the leaves, but each depth matters alike.
  bool wants_trial_at(int depth) override { return depth >= 4 || random_.below(8) < std::max(depth * depth / 2, 1); }
  void observe(const FeatureList& features, bool came_true) override { batch_.push_back({features, came_true}); }

  bool has_batch() const { return batch_.size() >= kTrialsPerBatch; }
  // The steps shrink with the share of the work that is `left`, so that the last batches leave little noise.
  void learn_batch(float left) {
    random_.shuffle(batch_);
    for (const Trial& trial : batch_) learn(trial, kRate * std::min(2 * left, 1.0F));
    batch_.clear();
    for (std::size_t i = 0; i < policy_.size(); ++i)
      policy_[i] = static_cast<std::int16_t>(std::clamp(std::lround(weights_[i] * kBit), -kMaxWeight, kMaxWeight));
  }

  Policy policy() const { return policy_; }
  PolicyFit take_fit() { return std::exchange(fit_, {}); }

 private:
  struct Trial {
    FeatureList features;
    bool came_true;
  };

  void learn(const Trial& trial, float rate) {
    float logit = 0;
    for (const int feature : trial.features) logit += weights_[feature];
    const float probability = 1 / (1 + std::exp2(-logit));
    ++fit_.trials;
    fit_.successes += trial.came_true ? 1 : 0;
    fit_.bits -= std::log2(trial.came_true ? probability : 1 - probability);
    const float gradient = probability - (trial.came_true ? 1.0F : 0.0F);
    for (const int feature : trial.features) {
      squared_gradients_[feature] += gradient * gradient;
      weights_[feature] -= rate * gradient / std::sqrt(squared_gradients_[feature]);
    }
  }

  Random random_;
  std::vector<std::int16_t> policy_;
  std::vector<float> weights_;  // In bits.
  std::vector<float> squared_gradients_ = std::vector<float>(kPolicySize, kFirstSquaredGradient);
  std::vector<Trial> batch_;
  PolicyFit fit_;
};

}  // namespace
}  // namespace SANBAN_ISA

template <>
void train_policy_on<kThisIsa>(const PolicyJob& job, std::span<const GameMoves> games) {
  constexpr std::size_t kReports = 10;
  Random random(job.seed);
  std::vector<const GameMoves*> order;
  for (const GameMoves& game : games) {
    if (game.moves.size() > kOpeningPlies) order.push_back(&game);
  }
  if (order.empty()) throw InputError("no moves to learn from: the first {} of a game do not count", kOpeningPlies);
  random.shuffle(order);

  const std::vector<std::int16_t> zeros(kPolicySize);
  PolicyTrainer trainer(job.afresh ? zeros : built_in_policy(), job.seed);
  const SearchOptions options{.parameters = exploring_parameters(), .policy = trainer.policy(), .observer = &trainer};
  Searcher searcher(built_in_net(), kHashMegabytes);
  for (std::size_t done = 1; done <= order.size(); ++done) {
    const GameMoves& moves = *order[done - 1];
    GameLine game{Position(moves.start)};
    searcher.clear();
    const std::size_t first =
        kOpeningPlies + random.below(std::min(kPliesPerSearch, moves.moves.size() - kOpeningPlies));
    for (std::size_t ply = 0; ply < moves.moves.size(); game.play(moves.moves[ply++])) {
      if (ply < first || (ply - first) % kPliesPerSearch != 0) continue;
      SearchControl control({.nodes = job.nodes});
      searcher.search(game, control, options);
    }
    const bool reports = done * kReports / order.size() > (done - 1) * kReports / order.size();
    if (reports || trainer.has_batch())
      trainer.learn_batch(1 - static_cast<float>(done - 1) / static_cast<float>(order.size()));
    if (reports) job.on_progress(done, order.size(), trainer.take_fit());
  }
  learn::write_weights(job.output, kPolicyKind, learn::bytes_of<std::int16_t>(trainer.policy()));
}

}  // namespace sanban::shogi
