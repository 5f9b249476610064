#pragma once

#include <optional>
#include <string_view>

#include "common/platform/encoding.h"
#include "protocol/sgf/tree.h"

namespace sanban::sgf {

// What a CA value names. Empty for UTF-8 and for a name that is not known.
std::optional<CodePage> code_page_named(std::string_view name);

// The encoding of a value whose last byte stands before a `]` or a `\`, if that may be the second half of a character.
std::optional<CodePage> double_byte_page(std::string_view bytes, std::optional<CodePage> declared);
bool is_lead_byte(char byte, CodePage page);

// Turns every value into UTF-8. Text that is valid UTF-8 is taken as such, since editors convert a file without
// changing its CA. Otherwise CA decides, or without it the look of the bytes.
void decode_values(Tree& tree, std::optional<CodePage> declared);

}  // namespace sanban::sgf
