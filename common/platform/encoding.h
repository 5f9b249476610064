#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sanban {

inline constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";

bool is_utf8(std::string_view bytes);

// Encodings from before Unicode, by their numbers on Windows.
enum class CodePage {
  kShiftJis = 932,
  kSimplifiedChinese = 936,
  kKorean = 949,
  kTraditionalChinese = 950,
  kCyrillic = 1251,
  kWestern = 1252,
  kEucJp = 20932,
};

// Empty where `bytes` is not text in that encoding.
std::optional<std::string> code_page_to_utf8(std::string_view bytes, CodePage page);

// Shift_JIS as Windows writes it. Empty where `bytes` is not that.
std::optional<std::string> cp932_to_utf8(std::string_view bytes);
std::string latin1_to_utf8(std::string_view bytes);

// Reads `bytes` as the first that fits of UTF-8, Shift_JIS and Latin-1. The result is always valid UTF-8.
std::string guess_to_utf8(std::string_view bytes);

// Turns a stream that starts with a UTF-16 byte order mark into UTF-8, and passes any other through unchanged.
// Notepad's "Unicode" and Windows PowerShell's `>` write such files.
class Utf16Filter {
 public:
  // May hold back the bytes of an unfinished character. Empty `bytes` mean the end of the stream.
  std::string feed(std::string_view bytes);

 private:
  enum class Form { kUndecided, kOther, kLittleEndian, kBigEndian };

  Form form_ = Form::kUndecided;
  std::string held_;
};

}  // namespace sanban
