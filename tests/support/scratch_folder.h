#pragma once

#include <filesystem>
#include <random>
#include <string>

#include "common/platform/files.h"

namespace sanban::test {

// An empty folder that is removed with the object.
class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directory(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return to_utf8(path_) + '/' + name; }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("sanban-test-" + std::to_string(std::random_device()()));
};

}  // namespace sanban::test
