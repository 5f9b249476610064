#include "protocol/cli/launcher.h"

#include <optional>
#include <string_view>

#include "common/platform/console.h"
#include "common/platform/cpu.h"
#include "common/text/words.h"

namespace sanban::cli {
namespace {

// Read by hand, because the options that surround it are only known once a path runs.
std::optional<std::string> take_isa_option(Arguments& arguments) {
  constexpr std::string_view kJoined = "--isa=";
  std::optional<std::string> isa;
  for (auto next = arguments.begin(); next != arguments.end() && *next != "--";) {
    if (next->starts_with(kJoined)) {
      isa = next->substr(kJoined.size());
      next = arguments.erase(next);
    } else if (*next == "--isa") {
      next = arguments.erase(next);
      isa = next != arguments.end() ? *next : "";
      if (next != arguments.end()) next = arguments.erase(next);
    } else {
      ++next;
    }
  }
  return isa;
}

}  // namespace

int launch(int argc, char** argv, const CodePaths& paths) {
  Arguments arguments = set_up_console(argc, argv);
  const bool has_avx2 = paths.avx2 != nullptr && cpu_supports_avx2_path();
  const std::string isa = take_isa_option(arguments).value_or(has_avx2 ? "avx2" : "portable");
  if (isa == "portable") return paths.portable(arguments);
  if (isa != "avx2") {
    write_error("--isa must be portable or avx2, not " + quote(isa));
    return kExitUsage;
  }
  if (has_avx2) return paths.avx2(arguments);
  write_error(paths.avx2 == nullptr ? "--isa avx2: this program has only the portable path"
                                    : "--isa avx2: this processor lacks AVX2 or BMI2");
  return kExitFailure;
}

}  // namespace sanban::cli
