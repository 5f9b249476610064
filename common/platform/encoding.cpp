#include "common/platform/encoding.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

namespace sanban {
namespace {

namespace utf = boost::locale::utf;

constexpr utf::code_point kReplacementCharacter = 0xFFFD;

void append_utf8(std::string& text, utf::code_point code) {
  utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

bool in_range(char byte, int least, int most) {
  return static_cast<unsigned char>(byte) >= least && static_cast<unsigned char>(byte) <= most;
}

bool is_high(char byte) { return in_range(byte, 0x80, 0xFF); }
bool is_small_letter(char byte) { return in_range(byte, 'a', 'z'); }

}  // namespace

bool is_utf8(std::string_view bytes) {
  for (const auto* next = bytes.begin(); next != bytes.end();) {
    const utf::code_point code = utf::utf_traits<char>::decode(next, bytes.end());
    if (code == utf::illegal || code == utf::incomplete) return false;
  }
  return true;
}

std::string_view without_cut_utf8(std::string_view bytes) {
  for (std::size_t tail = 1; tail <= std::min<std::size_t>(bytes.size(), 3); ++tail) {
    const auto* next = bytes.end() - tail;
    if (utf::utf_traits<char>::decode(next, bytes.end()) == utf::incomplete)
      return bytes.substr(0, bytes.size() - tail);
  }
  return bytes;
}

bool looks_like_utf8(std::string_view bytes) {
  // Two half-width katakana often make a valid character.
  const auto is_no_katakana = [](char byte) { return is_high(byte) && !in_range(byte, 0xA1, 0xDF); };
  return is_utf8(bytes) && (std::ranges::any_of(bytes, is_no_katakana) || looks_accented(bytes));
}

bool looks_like_shift_jis(std::string_view bytes) {
  const auto at = [bytes](std::size_t i) { return i < bytes.size() ? bytes[i] : ' '; };
  bool has_kanji = false;
  bool is_western = false;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!is_lead_byte(bytes[i], CodePage::kShiftJis)) continue;
    const bool is_whole = in_range(at(i + 1), 0x40, 0xFC);
    if (in_range(bytes[i], 0x81, 0x9F)) {
      // Kana, or two characters in a row.
      if (is_whole && (in_range(bytes[i], 0x81, 0x83) || is_lead_byte(at(i + 2), CodePage::kShiftJis))) return true;
      has_kanji = true;
    }
    // A quote or an accented letter stands in a word.
    const bool is_in_word =
        std::ranges::count_if(std::array{at(i - 1), at(i + 1), at(i + 2), at(i + 3)}, is_small_letter) >= 2;
    is_western = is_western || !is_whole || is_in_word;
    ++i;
  }
  return has_kanji && !is_western;
}

bool looks_accented(std::string_view bytes) {
  const auto touch = [](char one, char other) {
    return (is_high(one) && is_small_letter(other)) || (is_small_letter(one) && is_high(other));
  };
  return std::ranges::adjacent_find(bytes, touch) != bytes.end();
}

bool is_lead_byte(char byte, CodePage page) {
  if (page == CodePage::kShiftJis) return in_range(byte, 0x81, 0x9F) || in_range(byte, 0xE0, 0xFC);
  return (page == CodePage::kSimplifiedChinese || page == CodePage::kTraditionalChinese) && in_range(byte, 0x81, 0xFE);
}

#ifdef _WIN32

std::optional<std::string> code_page_to_utf8(std::string_view bytes, CodePage page) {
  std::wstring wide(bytes.size(), L'\0');
  const int room = static_cast<int>(bytes.size());
  const int units =
      MultiByteToWideChar(static_cast<UINT>(page), MB_ERR_INVALID_CHARS, bytes.data(), room, wide.data(), room);
  if (units == 0 && !bytes.empty()) return std::nullopt;
  std::string text;
  for (int i = 0; i < units; ++i) append_utf8(text, wide[i]);  // No CodePage reaches outside the BMP.
  return text;
}

#else

namespace {

std::string iconv_name(CodePage page) {
  if (page == CodePage::kKoi8R) return "KOI8-R";
  if (page == CodePage::kEucJp) return "EUC-JP";
  if (page == CodePage::kLatin2) return "ISO-8859-2";
  if (page == CodePage::kLatin9) return "ISO-8859-15";
  // "CP932" and not "SHIFT_JIS", which lacks Windows' extra characters and turns a backslash into a yen sign.
  return fmt::format("CP{}", static_cast<int>(page));
}

}  // namespace

std::optional<std::string> code_page_to_utf8(std::string_view bytes, CodePage page) {
  iconv_t converter = iconv_open("UTF-8", iconv_name(page).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

#endif

std::optional<std::string> cut_code_page_to_utf8(std::string_view bytes, CodePage page) {
  std::optional<std::string> text = code_page_to_utf8(bytes, page);
  if (text || bytes.empty() || !is_high(bytes.back())) return text;
  text = code_page_to_utf8(bytes.substr(0, bytes.size() - 1), page);
  if (text) *text += kUtf8Replacement;
  return text;
}

std::optional<std::string> cp932_to_utf8(std::string_view bytes) {
  return code_page_to_utf8(bytes, CodePage::kShiftJis);
}

std::string latin1_to_utf8(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

std::string guess_to_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  if (const std::string_view whole = without_cut_utf8(bytes); looks_like_utf8(whole)) {
    return std::string(whole).append(kUtf8Replacement);
  }
  std::optional<std::string> text = cp932_to_utf8(bytes);
  if (!text && looks_like_shift_jis(bytes.substr(0, bytes.size() - 1))) {
    text = cut_code_page_to_utf8(bytes, CodePage::kShiftJis);
  }
  return text ? *std::move(text) : latin1_to_utf8(bytes);
}

std::string Utf16Filter::feed(std::string_view bytes) {
  const bool at_end = bytes.empty();
  held_ += bytes;
  if (form_ == Form::kUndecided) {
    if (!at_end && (held_ == "\xFF" || held_ == "\xFE")) return {};
    form_ = Form::kOther;
    if (held_.starts_with("\xFF\xFE")) form_ = Form::kLittleEndian;
    if (held_.starts_with("\xFE\xFF")) form_ = Form::kBigEndian;
  }
  if (form_ == Form::kOther) return std::exchange(held_, {});

  std::u16string units;
  const std::size_t high = form_ == Form::kLittleEndian ? 1 : 0;
  for (std::size_t i = 0; i + 1 < held_.size(); i += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(held_[i + high]) << 8 |
                                   static_cast<unsigned char>(held_[i + 1 - high]));
  }
  std::string text;
  auto done = units.begin();
  for (auto next = done; next != units.end(); done = next) {
    const utf::code_point code = utf::utf_traits<char16_t>::decode(next, units.end());
    if (code == utf::incomplete && !at_end) break;
    append_utf8(text, code == utf::illegal || code == utf::incomplete ? kReplacementCharacter : code);
  }
  held_.erase(0, 2 * (done - units.begin()));
  return text;
}

}  // namespace sanban
