#include "common/platform/encoding.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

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

}  // namespace

bool is_utf8(std::string_view bytes) {
  for (const auto* next = bytes.begin(); next != bytes.end();) {
    const utf::code_point code = utf::utf_traits<char>::decode(next, bytes.end());
    if (code == utf::illegal || code == utf::incomplete) return false;
  }
  return true;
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

std::optional<std::string> code_page_to_utf8(std::string_view bytes, CodePage page) {
  // "CP932" and not "SHIFT_JIS", which lacks Windows' extra characters and turns a backslash into a yen sign.
  const std::string name = page == CodePage::kEucJp ? "EUC-JP" : fmt::format("CP{}", static_cast<int>(page));
  iconv_t converter = iconv_open("UTF-8", name.c_str());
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
  if (std::optional<std::string> text = cp932_to_utf8(bytes)) return *std::move(text);
  return latin1_to_utf8(bytes);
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
