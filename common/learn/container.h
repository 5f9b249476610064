#pragma once

// The envelope of shards and weights: a header of 64 bytes, then the contents. Numbers are little-endian.

#include <bit>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace sanban::learn {

static_assert(std::endian::native == std::endian::little, "samples and weights are stored as they lie in memory");

inline constexpr std::size_t kHeaderSize = 64;

struct Format {
  std::string_view magic;  // Eight characters.
  std::string_view noun;   // As errors call such a file.
  std::size_t most_bytes;
};

// `kind` names the layout of the contents, such as "othello-net-1", in at most 40 characters.
std::string seal(const Format& format, std::string_view kind, std::string_view contents);

// The contents of a file. Throws InputError as "FILE: cause" where it is foreign, of another kind, cut short or
// damaged.
std::string read_sealed(const Format& format, std::string_view kind, const std::string& path);

struct Sealed {
  std::string kind;
  std::string contents;
};

// The same for a file of any of `kinds`. An error names the first.
Sealed read_any_sealed(const Format& format, std::span<const std::string_view> kinds, const std::string& path);

// The kind that a file's header names, without reading on. Empty where it has no header of this format.
std::optional<std::string> kind_of(const Format& format, const std::string& path);

// The contents of bytes in memory, checked without the checksum, which takes milliseconds.
std::string_view contents_of(const Format& format, std::string_view kind, std::string_view bytes);

template <class Item>
  requires std::is_trivially_copyable_v<Item>
std::string_view bytes_of(std::span<const Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

}  // namespace sanban::learn
