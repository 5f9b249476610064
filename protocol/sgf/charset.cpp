#include "protocol/sgf/charset.h"

#include <algorithm>
#include <array>
#include <string>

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
                               {"gb2312", kSimplifiedChinese},
                               {"gbk", kSimplifiedChinese},
                               {"gb18030", kSimplifiedChinese},
                               {"big5", kTraditionalChinese},
                               {"euckr", kKorean},
                               {"cp949", kKorean},
                               {"windows1251", kCyrillic},
                               {"iso88591", kWestern},
                               {"latin1", kWestern},
                               {"cp1252", kWestern},
                               {"windows1252", kWestern}});
}();

bool in_range(char byte, int least, int most) {
  return static_cast<unsigned char>(byte) >= least && static_cast<unsigned char>(byte) <= most;
}

bool has_byte_in(std::string_view bytes, int least, int most) {
  return std::ranges::any_of(bytes, [=](char byte) { return in_range(byte, least, most); });
}

// Kana and the common kanji start with bytes that neither Latin-1 nor EUC uses.
bool looks_like_shift_jis(std::string_view bytes) { return has_byte_in(bytes, 0x81, 0x9F); }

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
  if (longest_run <= 2) return CodePage::kWestern;
  // Half-width katakana are single bytes below 0xE0.
  if (!all_paired || !has_byte_in(bytes, 0xE0, 0xFF)) return CodePage::kShiftJis;
  return has_euc_kana ? CodePage::kEucJp : CodePage::kSimplifiedChinese;
}

}  // namespace

std::optional<CodePage> code_page_named(std::string_view name) {
  std::string bare = to_lower(name);
  std::erase_if(bare, [](char c) { return c == '-' || c == '_' || c == ' '; });
  const auto* alias = std::ranges::find(kAliases, bare, &Alias::name);
  return alias != kAliases.end() ? std::optional(alias->page) : std::nullopt;
}

std::optional<CodePage> double_byte_page(std::string_view bytes, std::optional<CodePage> declared) {
  if (is_utf8(bytes)) return std::nullopt;
  if (declared) return declared;
  return looks_like_shift_jis(bytes) ? std::optional(CodePage::kShiftJis) : std::nullopt;
}

bool is_lead_byte(char byte, CodePage page) {
  if (page == CodePage::kShiftJis) return in_range(byte, 0x81, 0x9F) || in_range(byte, 0xE0, 0xFC);
  return (page == CodePage::kSimplifiedChinese || page == CodePage::kTraditionalChinese) && in_range(byte, 0x81, 0xFE);
}

void decode_values(Tree& tree, std::optional<CodePage> declared) {
  std::vector<std::string*> values;
  std::string sample;
  for (NodeId id = kRoot; id < tree.size(); ++id) {
    for (Property& property : tree[id].properties) {
      for (std::string& value : property.values) {
        if (!has_byte_in(value, 0x80, 0xFF)) continue;
        values.push_back(&value);
        sample.append(value).append("\n");
      }
    }
  }
  if (is_utf8(sample)) return;
  const CodePage page = declared && code_page_to_utf8(sample, *declared) ? *declared : guess_code_page(sample);
  const bool fits = code_page_to_utf8(sample, page).has_value();
  for (std::string* value : values) {
    const std::optional<std::string> text = fits ? code_page_to_utf8(*value, page) : std::nullopt;
    *value = text ? *text : guess_to_utf8(*value);
  }
}

}  // namespace sanban::sgf
