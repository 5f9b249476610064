#include "common/text/line_splitter.h"

#include <algorithm>
#include <utility>

#include "common/platform/encoding.h"

namespace sanban {

std::vector<Line> LineSplitter::feed(std::string_view bytes) {
  std::vector<Line> lines;
  while (!bytes.empty()) {
    if (std::exchange(after_carriage_return_, false) && bytes.front() == '\n') {
      bytes.remove_prefix(1);
      continue;
    }
    const std::size_t size = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; }) - bytes.begin();
    if (!dropping_) partial_ += bytes.substr(0, size);
    if (partial_.size() > kMaxLineBytes) {
      lines.push_back(take_line(/*too_long=*/true));
      dropping_ = true;
    }
    if (size == bytes.size()) break;
    if (!std::exchange(dropping_, false)) lines.push_back(take_line(/*too_long=*/false));
    after_carriage_return_ = bytes[size] == '\r';
    bytes.remove_prefix(size + 1);
  }
  return lines;
}

std::vector<Line> LineSplitter::finish() {
  if (partial_.empty()) return {};
  return {take_line(/*too_long=*/false)};
}

Line LineSplitter::take_line(bool too_long) {
  // Enough to tell which command a refused line was.
  constexpr std::size_t kKeptOfLongLine = 256;
  Line line{std::exchange(partial_, {}), too_long};
  if (too_long) line.text = line.text.substr(0, kKeptOfLongLine);
  // Not only on the first line, since scripts concatenate files.
  if (line.text.starts_with(kUtf8ByteOrderMark)) line.text.erase(0, kUtf8ByteOrderMark.size());
  return line;
}

}  // namespace sanban
