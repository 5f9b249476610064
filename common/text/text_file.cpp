#include "common/text/text_file.h"

#include <algorithm>

#include "common/platform/encoding.h"

namespace sanban {

std::optional<std::string> TextFile::next_line() { return std::optional<std::string>(next_view()); }

std::optional<std::string_view> TextFile::next_view() {
  std::optional<LineView> line = splitter_.take(unread_);
  while (!line) {
    if (ended_) return std::nullopt;
    unread_ = file_.read_text();
    ended_ = unread_.empty();
    line = ended_ ? splitter_.take_last() : splitter_.take(unread_);
  }
  ++line_number_;
  if (line->too_long) throw LineTooLong();
  if (std::ranges::all_of(line->text, [](char c) { return (c & 0x80) == 0; })) return line->text;
  decoded_ = guess_to_utf8(line->text);
  return decoded_;
}

std::string TextFile::place() const { return fmt::format("{}:{}", file_.name(), line_number_); }

}  // namespace sanban
