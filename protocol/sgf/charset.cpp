#include "protocol/sgf/charset.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "common/text/words.h"

namespace sanban::sgf {
namespace {

struct Alias {
  std::string_view name;
  CodePage page;
};

constexpr auto kAliases = [] {
  using enum CodePage;
  return std::to_array<Alias>({{"shiftjis", kShiftJis},
                               {"sjis", kShiftJis},
                               {"xsjis", kShiftJis},
                               {"cp932", kShiftJis},
                               {"ms932", kShiftJis},
                               {"windows31j", kShiftJis},
                               {"eucjp", kEucJp},
                               {"gbk", kSimplifiedChinese},
                               {"gb2312", kSimplifiedChinese},
                               {"gb18030", kSimplifiedChinese},
                               {"big5", kTraditionalChinese},
                               {"euckr", kKorean},
                               {"cp949", kKorean},
                               {"ksc56011987", kKorean},
                               {"windows1250", kCentralEuropean},
                               {"cp1250", kCentralEuropean},
                               {"windows1251", kCyrillic},
                               {"cp1251", kCyrillic},
                               {"koi8r", kKoi8R},
                               {"iso88592", kLatin2},
                               {"iso885915", kLatin9},
                               {"windows1252", kWestern},
                               {"iso88591", kWestern},
                               {"latin1", kWestern},
                               {"cp1252", kWestern}});
}();

bool in_range(char byte, int least, int most) {
  return static_cast<unsigned char>(byte) >= least && static_cast<unsigned char>(byte) <= most;
}

bool has_byte_in(std::string_view bytes, int least, int most) {
  return std::ranges::any_of(bytes, [=](char byte) { return in_range(byte, least, most); });
}

std::string bare_name(std::string_view name) {
  std::string bare = to_lower(name);
  std::erase_if(bare, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return bare;
}

// Programs write these whatever their text is in.
bool says_nothing(std::string_view name) {
  constexpr std::array<std::string_view, 5> kNames{"", "utf8", "ascii", "usascii", "ansi"};
  return std::ranges::find(kNames, bare_name(name)) != kNames.end();
}

CodePage guess_code_page(std::string_view bytes) {
  if (looks_like_shift_jis(bytes)) return CodePage::kShiftJis;
  std::size_t run = 0;
  std::size_t longest_run = 0;
  bool all_paired = true;
  bool has_euc_kana = false;
  for (const char byte : bytes) {
    const bool high = in_range(byte, 0x80, 0xFF);
    if (run % 2 == 0) has_euc_kana = has_euc_kana || in_range(byte, 0xA4, 0xA5);
    if (!high) all_paired = all_paired && run % 2 == 0;
    run = high ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  // Accented letters stand among plain ones.
  if (longest_run <= 2 || (has_byte_in(bytes, 0x80, 0x9F) && looks_accented(bytes))) return CodePage::kWestern;
  // Half-width katakana are single bytes below 0xE0.
  if (!all_paired || !has_byte_in(bytes, 0xE0, 0xFF)) return CodePage::kShiftJis;
  return has_euc_kana ? CodePage::kEucJp : CodePage::kSimplifiedChinese;
}

// The values that are not plain ASCII. ISO-2022 shifts between its sets with the escape character.
std::vector<std::string*> encoded_values(Tree& tree) {
  std::vector<std::string*> values;
  for (NodeId id = kRoot; id < tree.size(); ++id) {
    for (Property& property : tree[id].properties) {
      for (std::string& value : property.values) {
        if (has_byte_in(value, 0x80, 0xFF) || value.find("\x1B$") != std::string::npos) values.push_back(&value);
      }
    }
  }
  return values;
}

// A `]` or `\` that was read as half of a character may turn out to be one of its own.
std::string well_escaped(std::string_view text) {
  std::string value;
  bool escaped = false;
  for (const char c : text) {
    if (c == ']' && !escaped) value += '\\';
    value += c;
    escaped = c == '\\' && !escaped;
  }
  return escaped ? value + '\\' : value;
}

constexpr std::string_view kCutCharacter = "a character is cut short, and became U+FFFD";

// `sample` is all of `values`, and not UTF-8.
std::optional<std::string> decode_code_page(const std::vector<std::string*>& values, std::string_view sample,
                                            std::optional<CodePage> declared) {
  const auto fits = [&values](CodePage page) {
    return std::ranges::all_of(values,
                               [page](const auto* value) { return cut_code_page_to_utf8(*value, page).has_value(); });
  };
  const bool is_declared = declared && fits(*declared);
  const CodePage page = is_declared ? *declared : guess_code_page(sample);
  const bool page_fits = is_declared || fits(page);
  const bool may_be_kanji = has_byte_in(sample, 0x81, 0x9F) && cp932_to_utf8(sample);
  const bool is_evident =
      page == CodePage::kWestern ? looks_accented(sample) && !may_be_kanji : looks_like_shift_jis(sample);
  for (std::string* value : values) {
    *value = well_escaped(page_fits ? cut_code_page_to_utf8(*value, page).value_or("") : guess_to_utf8(*value));
  }
  if (!page_fits) return "the text fits no one encoding, and may be garbled";
  if (!is_declared && (declared || !is_evident)) {
    const std::string_view name = std::ranges::find(kAliases, page, &Alias::page)->name;
    return fmt::format("the text is read as {} by a guess: if it is garbled, name its encoding in CA[]",
                       to_upper(name));
  }
  return code_page_to_utf8(sample, page) ? std::nullopt : std::optional<std::string>(kCutCharacter);
}

}  // namespace

std::optional<CodePage> code_page_named(std::string_view name) {
  const auto* alias = std::ranges::find(kAliases, bare_name(name), &Alias::name);
  return alias != kAliases.end() ? std::optional(alias->page) : std::nullopt;
}

bool ends_with_lead_byte(std::string_view bytes, std::optional<CodePage> declared) {
  if (is_utf8(bytes) || (!declared && !has_byte_in(bytes, 0x81, 0x9F))) return false;
  std::size_t end = 0;
  while (end < bytes.size()) end += is_lead_byte(bytes[end], declared.value_or(CodePage::kShiftJis)) ? 2 : 1;
  return end > bytes.size();
}

std::optional<std::string> decode_values(Tree& tree) {
  const std::vector<std::string*> values = encoded_values(tree);
  if (values.empty()) return std::nullopt;
  std::string sample;
  std::string whole_characters;
  for (const std::string* value : values) {
    sample.append(*value).append("\n");
    whole_characters.append(without_cut_utf8(*value)).append("\n");
  }
  const std::string name = tree[kRoot].text("CA").value_or("");
  const std::optional<CodePage> declared = code_page_named(name);
  const bool is_known = declared || says_nothing(name);
  if (is_utf8(sample) && (is_known || has_byte_in(sample, 0x80, 0xFF))) return std::nullopt;
  // Half of a character is evidence enough where CA agrees.
  const bool is_cut_utf8 = bare_name(name) == "utf8" && is_utf8(whole_characters) && has_byte_in(sample, 0x80, 0xBF) &&
                           whole_characters.size() + 1 < sample.size();
  if (is_cut_utf8 || looks_like_utf8(whole_characters)) {
    for (std::string* value : values) {
      if (!is_utf8(*value)) *value = std::string(without_cut_utf8(*value)).append(kUtf8Replacement);
    }
    return std::string(kCutCharacter);
  }
  if (!is_known) {
    throw LineError(tree[kRoot].line,
                    fmt::format("the encoding {} is not supported: save the file as UTF-8", quote(name)));
  }
  return decode_code_page(values, sample, declared);
}

}  // namespace sanban::sgf
