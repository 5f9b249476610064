#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/platform/encoding.h"
#include "protocol/sgf/tree.h"

namespace sanban::sgf {

// What a CA value names. Empty for UTF-8 and for a name that is not known.
std::optional<CodePage> code_page_named(std::string_view name);

// Whether the byte after `bytes` may be the second half of a character.
bool ends_with_lead_byte(std::string_view bytes, std::optional<CodePage> declared);

// Turns every value into UTF-8. Text that is valid UTF-8 is taken as such, since editors convert a file without
// changing its CA. Otherwise CA decides, or without it the look of the bytes. Returns a warning where the text may have
// come out wrong. Throws LineError where the text needs a CA that is not known.
std::optional<std::string> decode_values(Tree& tree);

}  // namespace sanban::sgf
