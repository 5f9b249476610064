#include "protocol/cli/records.h"

#include <algorithm>
#include <utility>

#include "common/platform/console.h"
#include "protocol/cli/shared_options.h"

namespace sanban::cli {
namespace {

std::string format_by_extension(const Values& values) {
  const std::string extension = to_lower(to_utf8(to_path(output_from(values)).extension()));
  if (extension == ".kifu") return "kif";
  return extension.empty() ? "" : extension.substr(1);
}

}  // namespace

std::string_view format_from(const Values& values, Words formats, std::optional<std::string_view> fallback) {
  const std::optional<std::string> asked = values.text("to");
  const auto format = std::ranges::find(formats, asked ? to_lower(*asked) : format_by_extension(values));
  if (format != formats.end()) return *format;
  if (asked) {
    throw UsageError(fmt::format("--to must be {} or {}, not {}", join(formats.first(formats.size() - 1), ", "),
                                 formats.back(), quote(*asked)));
  }
  if (fallback) return *fallback;
  throw UsageError(fmt::format("--to {} is missing{}", join(formats, "|"),
                               values.has("output") ? ", and the extension of --output is none of these" : ""));
}

Batch records_batch(const Values& values, std::string label, std::string_view format, Words readable) {
  const std::string promised = format_by_extension(values);
  if (promised != format && std::ranges::count(readable, promised) > 0) {
    write_error(fmt::format("note: {} gets the format '{}', whatever its name", output_from(values), format));
  }
  return {output_from(values), std::move(label)};
}

void note_losses(Batch& batch, std::string_view format, Words losses) {
  if (losses.empty()) return;
  batch.note(fmt::format("note: {} cannot hold these, so they are left out: {}", format, join(losses, ", ")));
}

}  // namespace sanban::cli
