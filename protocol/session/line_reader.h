#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "common/text/line_splitter.h"

namespace sanban::protocol {

// Reads lines on a thread of its own. A blocking read is the one way that works on every kind of standard input:
// Asio's own streams fail on a Windows pipe, and leave a terminal non-blocking.
class LineReader {
 public:
  // Both are called on the reading thread, and never after the reader is destroyed.
  struct Listener {
    std::function<void(std::vector<Line>)> on_lines;
    std::function<void()> on_end;
  };

  LineReader(std::function<std::string_view()> read, Listener listener);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  // Reading pauses while too much is unhandled, so the owner returns the weight of each line that it is done with.
  static std::size_t weight(const Line& line);
  void release(std::size_t weight);

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace sanban::protocol
