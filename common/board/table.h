#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <type_traits>

namespace sanban {

// The number behind an enumerator, or behind a small type with an `index()` such as a cell.
template <class Key>
constexpr int to_index(Key key) {
  if constexpr (std::is_enum_v<Key>) {
    return static_cast<int>(key);
  } else {
    return key.index();
  }
}

// An array that only its own key type can index.
template <class Key, class Value, std::size_t Size>
struct Table {
  std::array<Value, Size> values;

  constexpr Value& operator[](Key key) { return values[checked(key)]; }
  constexpr const Value& operator[](Key key) const { return values[checked(key)]; }

  constexpr auto begin() { return values.begin(); }
  constexpr auto begin() const { return values.begin(); }
  constexpr auto end() { return values.end(); }
  constexpr auto end() const { return values.end(); }

  constexpr bool operator==(const Table& other) const { return values == other.values; }

 private:
  static constexpr std::size_t checked(Key key) {
    const auto index = static_cast<std::size_t>(to_index(key));
    assert(index < Size);
    return index;
  }
};

}  // namespace sanban
