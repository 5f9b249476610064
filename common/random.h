#pragma once

#include <cstdint>
#include <utility>

namespace sanban {

// The SplitMix64 finalizer: a bijection in which every input bit moves about half of the output bits.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

// SplitMix64. Unlike the standard distributions, a seed gives the same draws on every platform.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15); }

  // From 0 to `bound` - 1.
  constexpr int below(int bound) { return static_cast<int>(((next() >> 32) * static_cast<unsigned>(bound)) >> 32); }

  template <class Items>
  constexpr auto pick(const Items& items) {
    return items[below(static_cast<int>(items.size()))];
  }

  template <class Items>
  constexpr void shuffle(Items&& items) {
    for (int left = static_cast<int>(items.size()); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace sanban
