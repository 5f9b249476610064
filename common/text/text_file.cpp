#include "common/text/text_file.h"

#include <utility>

#include "common/input_error.h"
#include "common/platform/encoding.h"

namespace sanban {

std::optional<std::string> TextFile::next_line() {
  while (ready_.empty() && !ended_) {
    const std::string_view bytes = file_.read_text();
    ended_ = bytes.empty();
    for (Line& line : ended_ ? splitter_.finish() : splitter_.feed(bytes)) ready_.push_back(std::move(line));
  }
  if (ready_.empty()) return std::nullopt;
  const Line line = std::move(ready_.front());
  ready_.pop_front();
  ++line_number_;
  if (line.too_long) throw InputError(std::string(kLineTooLong));
  return guess_to_utf8(line.text);
}

std::string TextFile::place() const { return fmt::format("{}:{}", file_.name(), line_number_); }

}  // namespace sanban
