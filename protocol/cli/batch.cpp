#include "protocol/cli/batch.h"

#include <utility>

#include "common/input_error.h"
#include "common/platform/console.h"

namespace sanban::cli {

Batch::Batch(std::string path, std::string label)
    : path_(std::move(path)), output_(path_), progress_(std::move(label)) {
  if (path_ == "-") exit_when_output_closes();
}

void Batch::write(std::string_view text) {
  if (path_ == "-") progress_.erase();
  output_.write(text);
  written_ = true;
}

void Batch::note(std::string_view line) {
  progress_.erase();
  write_error(line);
}

void Batch::refuse(std::string_view error) {
  note(error);
  ++refused_;
}

int Batch::finish() {
  progress_.erase();
  std::error_code ignored;
  if (refused_ > 0 && path_ != "-" && std::filesystem::is_regular_file(to_path(path_), ignored)) {
    throw InputError("{}: not replaced, because {} of the records could not be used", path_, refused_);
  }
  if (written_ || refused_ == 0) output_.commit();
  return refused_ == 0 ? kExitSuccess : kExitFailure;
}

}  // namespace sanban::cli
