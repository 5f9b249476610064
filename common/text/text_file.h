#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "common/platform/files.h"
#include "common/text/line_splitter.h"

namespace sanban {

// Streams the lines of a text file as UTF-8, whether it was saved as UTF-8, UTF-16 with a BOM, or Shift_JIS.
class TextFile {
 public:
  // "-" is standard input.
  explicit TextFile(const std::string& path) : file_(path) {}

  // Empty at the end of the file. A line past the limit throws InputError, and the next call goes on after it.
  std::optional<std::string> next_line();

  // "FILE:LINE" of the latest line, to put before the cause of an error.
  std::string place() const;
  std::size_t line_number() const { return line_number_; }

 private:
  InputFile file_;
  LineSplitter splitter_;
  std::deque<Line> ready_;
  std::size_t line_number_ = 0;
  bool ended_ = false;
};

}  // namespace sanban
