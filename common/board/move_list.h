#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace sanban {

// A list on the stack. Unlike boost::container::static_vector, it lets a generator write past its end with whole
// vector stores and say afterwards where the list stops, so `Capacity` must include that overhang.
template <class Move, std::size_t Capacity>
class MoveList {
 public:
  using value_type = Move;

  // User-provided, so that `MoveList{}` does not clear the array.
  MoveList() {}

  void push_back(Move move) {
    assert(size_ < Capacity);
    moves_[size_++] = move;
  }
  void set_end(const Move* end) {
    size_ = static_cast<std::size_t>(end - begin());
    assert(size_ <= Capacity);
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

  Move& operator[](std::size_t index) { return moves_[index]; }
  const Move& operator[](std::size_t index) const { return moves_[index]; }
  Move* begin() { return moves_.data(); }
  Move* end() { return begin() + size_; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return begin() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<Move, Capacity> moves_;
};

}  // namespace sanban
