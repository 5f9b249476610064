#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sanban {

inline constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";
inline constexpr std::string_view kUtf8Replacement = "\xEF\xBF\xBD";

bool is_utf8(std::string_view bytes);
// Drops the start of a UTF-8 character from the end, where a program has cut text at a number of bytes.
std::string_view without_cut_utf8(std::string_view bytes);

// UTF-8 with a character that no other encoding would give by chance.
bool looks_like_utf8(std::string_view bytes);
// Kana or common kanji, as opposed to the quotes and letters that Windows-1252 has at the same bytes.
bool looks_like_shift_jis(std::string_view bytes);
// A byte above ASCII stands beside a small letter.
bool looks_accented(std::string_view bytes);

// Encodings from before Unicode, by their numbers on Windows.
enum class CodePage {
  kShiftJis = 932,
  kSimplifiedChinese = 936,
  kKorean = 949,
  kTraditionalChinese = 950,
  kCentralEuropean = 1250,
  kCyrillic = 1251,
  kWestern = 1252,
  kKoi8R = 20866,
  kEucJp = 20932,
  kLatin2 = 28592,
  kLatin9 = 28605,
};

// Whether a byte starts a character whose second byte may be ASCII.
bool is_lead_byte(char byte, CodePage page);

// Empty where `bytes` is not text in that encoding.
std::optional<std::string> code_page_to_utf8(std::string_view bytes, CodePage page);
// The same, but a last character that is cut in two becomes U+FFFD.
std::optional<std::string> cut_code_page_to_utf8(std::string_view bytes, CodePage page);

// Shift_JIS as Windows writes it. Empty where `bytes` is not that.
std::optional<std::string> cp932_to_utf8(std::string_view bytes);
std::string latin1_to_utf8(std::string_view bytes);

// Reads `bytes` as the first that fits of UTF-8, Shift_JIS and Latin-1. A last character that is cut short
// becomes U+FFFD. The result is always valid UTF-8.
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
