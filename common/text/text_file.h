#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/input_error.h"
#include "common/platform/files.h"
#include "common/text/line_splitter.h"

namespace sanban {

class LineTooLong : public InputError {
 public:
  LineTooLong() : InputError(std::string(kLineTooLong)) {}
};

// Streams the lines of a text file as UTF-8, whether it was saved as UTF-8, UTF-16 with a BOM, or Shift_JIS.
class TextFile {
 public:
  // "-" is standard input.
  explicit TextFile(const std::string& path) : file_(path) {}

  // Empty at the end of the file. A line past the limit throws LineTooLong, and the next call goes on after it.
  std::optional<std::string> next_line();
  // The same without a copy. The line is valid until the next call.
  std::optional<std::string_view> next_view();

  // "FILE:LINE" of the latest line, to put before the cause of an error.
  std::string place() const;
  std::size_t line_number() const { return line_number_; }
  const std::string& name() const { return file_.name(); }

 private:
  InputFile file_;
  LineSplitter splitter_;
  std::string_view unread_;
  std::string decoded_;
  std::size_t line_number_ = 0;
  bool ended_ = false;
};

}  // namespace sanban
