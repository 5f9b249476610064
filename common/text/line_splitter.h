#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sanban {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
inline constexpr std::string_view kLineTooLong = "the line is longer than the limit of 1 MiB";

struct Line {
  std::string text;       // Without its line end or a byte order mark.
  bool too_long = false;  // Then `text` is only the start of the line.
};

// Cuts a stream of bytes into lines that end in LF, CRLF or CR. A line past the limit is reported at once, and the
// rest of it is dropped, so memory stays bounded whatever arrives.
class LineSplitter {
 public:
  // The lines that `bytes` completes.
  std::vector<Line> feed(std::string_view bytes);
  // The last line, if the stream ended without a line end.
  std::vector<Line> finish();

 private:
  Line take_line(bool too_long);

  std::string partial_;
  bool dropping_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace sanban
