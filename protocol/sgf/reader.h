#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/platform/encoding.h"
#include "protocol/sgf/scanner.h"
#include "protocol/sgf/tree.h"

namespace sanban::sgf {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxVariationDepth = 10'000;

// Reads the games of a collection one at a time. Text around them, such as a title, is skipped.
class Reader {
 public:
  explicit Reader(ByteSource source) : input_(std::move(source)) {}

  // Empty at the end of the stream. A bad game throws LineError, and the next call goes on after that game.
  std::optional<Tree> next();

 private:
  Tree read_tree();
  Property read_property();
  std::string read_value();
  void skip_bad_game();

  int take();
  void skip_blanks();
  std::size_t past_blanks(std::size_t ahead);
  std::size_t past_name(std::size_t ahead);
  bool at_tree();
  bool at_node();
  bool at_game_header();
  bool at_end_of_value();
  [[noreturn]] void fail(const std::string& cause) const;

  Scanner input_;
  std::optional<CodePage> declared_;
  bool in_bad_game_ = false;
  bool among_stray_nodes_ = false;
  bool met_bad_game_ = false;
};

// The first game in `text`.
Tree parse(std::string_view text);

}  // namespace sanban::sgf
