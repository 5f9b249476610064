#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/platform/files.h"
#include "common/platform/progress_bar.h"
#include "protocol/cli/launcher.h"

namespace sanban::cli {

// The output of a subcommand that works through many records, and goes on past a bad one.
class Batch {
 public:
  // "-" is standard output. `label` names the progress bar.
  Batch(std::string path, std::string label);

  void write(std::string_view text);
  void show_progress(std::uint64_t done, std::uint64_t total) { progress_.update(done, total); }
  // These two write a line to standard error. After `refuse` the batch ends in failure.
  void note(std::string_view line);
  void refuse(std::string_view error);

  // Returns the exit status. After a refusal an existing file stays as it was, since it may hold the only copy of
  // that record, and a new one gets the good records if there are any.
  int finish();

 private:
  std::string path_;
  OutputFile output_;
  ProgressBar progress_;
  std::size_t refused_ = 0;
  bool written_ = false;
};

}  // namespace sanban::cli
