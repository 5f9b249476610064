#include "engines/shogi/mate/dfpn.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engines/shogi/mate/checks.h"
#include "engines/shogi/rules/promotion.h"

namespace sanban::shogi {
inline namespace SANBAN_ISA {
namespace {

// df-pn+: the initial number of a new node, and what is added for the signs of a harder one.
constexpr ProofNumber kUnit = 4;
constexpr ProofNumber kForCapture = 2;
constexpr ProofNumber kForKingMove = 4;
constexpr ProofNumber kForPieceInHand = 2;
constexpr ProofNumber kForSurvivingChecker = 4;

template <bool Attacking>
ProofNumber phi_of(const ProofEntry& entry) {
  return Attacking ? entry.proof : entry.disproof;
}
template <bool Attacking>
ProofNumber delta_of(const ProofEntry& entry) {
  return phi_of<!Attacking>(entry);
}

// Proof and disproof pieces: what the winner must keep from a loser who would have another move with one of them.
template <bool LoserAttacks>
HandCounts withheld_pieces(const Position& position, const MateKey& key) {
  if (!LoserAttacks && (position.checkers().more_than_one() ||
                        between(*position.king(position.mover()), position.checkers().first()).empty())) {
    return {};
  }
  const HandCounts loser = LoserAttacks ? key.attacker : key.defender;
  const HandCounts winner = LoserAttacks ? key.defender : key.attacker;
  HandCounts withheld;
  for (const PieceType type : kHandTypes) {
    if (loser.has(type) || !winner.has(type)) continue;
    if (!LoserAttacks || checking_drops(position, type).any()) withheld = withheld + winner.only(type);
  }
  return withheld;
}

ProofNumber initial_proof_after(const Position& position, Move evasion) {
  if (position.at(evasion.to())) return kUnit + kForCapture;
  return position.moving_type(evasion) == kKing ? kUnit + kForKingMove : kUnit;
}

ProofNumber initial_disproof(const MateKey& key) { return kUnit + kForPieceInHand * key.attacker.count(); }

// The initial numbers after a check, from its evasions. `limit` plies are left after it.
ProofEntry estimate_after_check(const Position& position, const MateKey& key, int limit, bool omits_futile) {
  const Moves evasions = position.legal_moves();
  if (evasions.empty()) return ProofEntry::proven(0, withheld_pieces<false>(position, key));
  // Drops come last, so if the first evasion is one, all are.
  if (limit < 2 && !evasions[0].is_drop()) return ProofEntry::disproven(1, {});
  if (limit < 2 && !omits_futile) return ProofEntry::disproven(1, HandCounts::one(evasions[0].dropped()));
  ProofNumber proof = 0;
  Squares drops;
  for (const Move evasion : evasions) {
    if (evasion.is_drop()) {
      drops |= Squares(evasion.to());
    } else {
      proof += initial_proof_after(position, evasion);
    }
  }
  return {proof + kUnit * drops.count(), initial_disproof(key)};
}

ProofEntry estimate_after_evasion(const Position& before, Move evasion, const MateKey& key) {
  return {initial_proof_after(before, evasion),
          initial_disproof(key) + (before.at(evasion.to()) ? 0 : kForSurvivingChecker)};
}

}  // namespace

DfPn::DfPn(const Position& root, MateGoal goal, MateTable& table, std::function<bool(std::uint64_t)> should_stop)
    : goal_(std::move(goal)),
      path_(root),
      table_(table),
      should_stop_(std::move(should_stop)),
      children_(SearchPath::kMaxPlies + 1) {}

DfPn::Answer DfPn::prove(int limit) {
  stopped_ = false;
  constexpr PhiDelta kNoThresholds{kInfiniteProof, kInfiniteProof};
  return path_.attacker_moves() ? search<true>(limit, kNoThresholds, false)
                                : search<false>(limit, kNoThresholds, false);
}

// Searches below the end of the path until it is solved, or phi or delta reaches its threshold.
template <bool Attacking>
DfPn::Answer DfPn::search(int limit, PhiDelta thresholds, bool must_progress) {
  const std::uint64_t nodes_before = nodes_++;
  stopped_ = stopped_ || should_stop_(nodes_) || path_.ply() == SearchPath::kMaxPlies;
  const std::span<Child> children = expand<Attacking>(limit);
  Selection now = select<Attacking>(children, limit);

  // The threshold controlling algorithm (Kishimoto): around a cycle, the numbers can pass every threshold with no new
  // node searched. So where one may close, the thresholds rise until a new node is reached.
  must_progress = must_progress || std::ranges::any_of(children, &Child::is_nearer_root);
  if (must_progress && now.numbers.phi != 0 && now.numbers.delta != 0) {
    thresholds = {std::max(thresholds.phi, now.numbers.phi + 1), std::max(thresholds.delta, now.numbers.delta + 1)};
  }

  while (now.numbers.phi < thresholds.phi && now.numbers.delta < thresholds.delta && !stopped_) {
    Child& child = *now.best;
    // Staying a little past the second best saves many switches (Pawlewicz and Lew's 1 + epsilon trick).
    const PhiDelta child_thresholds{.phi = thresholds.delta - now.numbers.delta + delta_of<Attacking>(child.entry),
                                    .delta = std::min(thresholds.phi, now.second_best + now.second_best / 4 + 1)};
    const int child_limit = limit - path_.plies_of(child.kind);
    path_.push(child.move, child.kind);
    child.entry = search<!Attacking>(child_limit, child_thresholds, must_progress && !child.is_new).entry;
    path_.pop();
    child.is_new = false;
    now = select<Attacking>(children, limit);
  }

  Answer answer{
      Attacking ? ProofEntry{now.numbers.phi, now.numbers.delta} : ProofEntry{now.numbers.delta, now.numbers.phi},
      Move::none()};
  if (now.numbers.phi == 0) answer = conclude_win<Attacking>(children);
  if (now.numbers.delta == 0) answer = conclude_loss<Attacking>(children);
  // A shortest mate never comes back to where it started, so such a disproof holds on any path.
  if (answer.entry.returns_to >= path_.ply()) answer.entry.returns_to = kNever;
  // What holds for some of the root's moves says nothing about the same board elsewhere.
  if (path_.ply() > 0 || goal_.first_moves.empty())
    table_.store(path_.node(limit), answer.entry, nodes_ - nodes_before);
  return answer;
}

template <bool Attacking>
[[gnu::noinline]] std::span<DfPn::Child> DfPn::expand(int limit) {
  const Position& position = path_.position();
  Moves moves = Attacking ? Moves() : position.legal_moves();
  if (Attacking) {
    generate_checks(position, moves);
    if (path_.ply() == 0 && !goal_.first_moves.empty()) {
      const auto is_left_out = [this](Move move) { return std::ranges::count(goal_.first_moves, move) == 0; };
      moves.set_end(std::remove_if(moves.begin(), moves.end(), is_left_out));
    }
  } else {
    // Interposed pieces come last: the nearest square first, and there the cheapest piece.
    const Square king = *position.king(position.mover());
    const auto drops = std::ranges::find_if(moves, &Move::is_drop);
    std::ranges::sort(drops, moves.end(), {},
                      [&](Move drop) { return king.distance_to(drop.to()) << 16 | drop.code(); });
  }

  std::vector<Child>& children = children_[path_.ply()];
  children.clear();
  if (const std::optional<Square> interposed = path_.interposed()) {
    constexpr StepKind kFree = StepKind::kFreeCapture;
    for (const Move move : moves) {
      if (move.to() == *interposed)
        children.push_back({.key = path_.key_after(move, kFree), .move = move, .kind = kFree});
    }
  }
  Move previous = Move::none();
  for (const Move move : moves) {
    // Delayed expansion: the proof against one interposed piece mostly serves for the others on that square.
    const bool is_delayed = move.is_drop()
                                ? !Attacking && previous.is_drop() && previous.to() == move.to()
                                : previous && previous.from() == move.from() && declines_free_promotion(position, move);
    const StepKind kind = kind_of(move);
    children.push_back({.key = path_.key_after(move, kind), .move = move, .kind = kind, .is_delayed = is_delayed});
    if (!is_delayed) table_.prefetch(children.back().key);
    previous = move;
  }
  for (Child& child : children) {
    if (child.is_delayed) continue;
    initialize<Attacking>(child, limit);
    if (phi_of<Attacking>(child.entry) == 0 && (!Attacking || child.entry.length == 0)) return {&child, 1};
  }
  return children;
}

template <bool Attacking>
void DfPn::initialize(Child& child, int limit) {
  child.is_delayed = false;
  const int left = limit - path_.plies_of(child.kind);
  if (left < 0 || is_barred(child)) {
    child.entry = ProofEntry::disproven(left < 0 ? left + 1 : kNever, {});
    return;
  }
  const std::optional<MateTable::Hit> hit = table_.probe(path_.next_node(child.key, left));
  if (hit && !hit->entry.is_open()) {
    child.entry = hit->entry;
  } else if (const std::optional<int> ply = path_.ply_no_worse_than(child.key)) {
    child.entry = ProofEntry::disproven(kNever, child.key.defender, *ply);
  } else if (hit && left > 0) {
    child.entry = hit->entry;
    child.is_new = false;
    child.is_nearer_root = hit->min_ply <= path_.ply();
  } else if (Attacking) {
    child.entry = estimate_after_check(path_.position_after(child.move, child.kind), child.key, left, omits_futile_);
  } else {
    child.entry = estimate_after_evasion(path_.position(), child.move, child.key);
  }
}

bool DfPn::is_barred(const Child& child) const {
  return !goal_.barred_boards.empty() &&
         std::ranges::count(goal_.barred_boards, path_.position().after(child.move).board_key()) > 0;
}

int DfPn::length_through(const Child& child) const {
  return child.entry.length == kNever ? kNever : child.entry.length + path_.plies_of(child.kind);
}

template <bool Attacking>
DfPn::Selection DfPn::select(std::span<Child> children, int limit) {
  Selection found{{kInfiniteProof, 0}, nullptr, kInfiniteProof};
  std::uint64_t sum = 0;
  ProofNumber max_delta = 0;
  ProofNumber open = 0;
  bool previous_failed = false;
  for (Child& child : children) {
    if (child.is_delayed && !previous_failed) continue;
    if (child.is_delayed) initialize<Attacking>(child, limit);
    const ProofNumber phi = phi_of<Attacking>(child.entry);
    const ProofNumber delta = delta_of<Attacking>(child.entry);
    if (phi == 0) return {{0, kInfiniteProof}, &child, kInfiniteProof};
    previous_failed = delta == 0;
    if (previous_failed) continue;
    ++open;
    sum += delta;
    max_delta = std::max(max_delta, delta);
    if (phi < found.numbers.phi) {
      found.second_best = std::exchange(found.numbers.phi, phi);
      found.best = &child;
    } else {
      found.second_best = std::min(found.second_best, phi);
    }
  }
  if (open == 0) return found;
  // Weak proof numbers (Ueda and others): checks often transpose, and a sum would count the same disproof again for
  // each. So only the hardest counts in full.
  if (Attacking) sum = std::min<std::uint64_t>(sum, max_delta + (open - 1) * kUnit);
  found.numbers.delta = std::min<std::uint64_t>(sum, kInfiniteProof - 1);
  return found;
}

template <bool Attacking>
DfPn::Answer DfPn::conclude_win(std::span<const Child> children) const {
  const auto merit = [this](const Child& child) {
    const int length = length_through(child);
    return std::tuple(phi_of<Attacking>(child.entry) == 0, child.entry.returns_to, Attacking ? -length : length);
  };
  const Child& best = *std::ranges::max_element(children, {}, merit);
  ProofEntry entry = best.entry;
  entry.length = length_through(best);
  if (best.move.is_drop()) {
    entry.hand = entry.hand + HandCounts::one(best.move.dropped());
  } else if (const Piece taken = path_.position().at(best.move.to()); taken && best.kind != StepKind::kFreeCapture) {
    entry.hand = entry.hand - HandCounts::one(kUnpromoted[taken.type()]);
  }
  return {entry, best.move};
}

template <bool Attacking>
DfPn::Answer DfPn::conclude_loss(std::span<const Child> children) const {
  HandCounts hand = withheld_pieces<Attacking>(path_.position(), path_.key());
  int length = Attacking ? kNever : 0;
  int returns_to = kNever;
  Move longest = Move::none();
  for (const Child& child : children) {
    const bool gets_piece_back = child.kind == StepKind::kFreeCapture;
    hand = hand | (gets_piece_back ? child.entry.hand - HandCounts::one(path_.position().at(child.move.to()).type())
                                   : child.entry.hand);
    returns_to = std::min<int>(returns_to, child.entry.returns_to);
    const int through_child = length_through(child);
    if (Attacking ? through_child < length : through_child > length) {
      length = through_child;
      longest = child.move;
    }
  }
  return {Attacking ? ProofEntry::disproven(length, hand, returns_to) : ProofEntry::proven(length, hand), longest};
}

}  // namespace SANBAN_ISA
}  // namespace sanban::shogi
