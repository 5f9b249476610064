#pragma once

#include <concepts>
#include <cstdint>

namespace sanban {

// A position that lists its legal moves, and gives the position after one of them.
template <class Position>
concept Game = requires(const Position& position) {
  { position.legal_moves().size() } -> std::convertible_to<std::uint64_t>;
  { position.after(*position.legal_moves().begin()) } -> std::same_as<Position>;
};

// The number of move sequences of exactly `depth` plies. Moves of the last ply are generated but not played.
template <Game Position>
std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  const auto moves = position.legal_moves();
  if (depth == 1) return moves.size();
  std::uint64_t nodes = 0;
  for (const auto move : moves) {
    const Position next = position.after(move);
    nodes += depth == 2 ? next.legal_moves().size() : perft(next, depth - 1);
  }
  return nodes;
}

}  // namespace sanban
