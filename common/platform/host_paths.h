#pragma once

#include <string>
#include <string_view>

namespace sanban {

// A path as a GUI sends it: in UTF-8 or in Shift_JIS, and perhaps in the quotes of Explorer's "Copy as path". Where the
// bytes can be read in several ways, the one that names an existing file wins.
std::string path_from_host(std::string_view bytes);

}  // namespace sanban
