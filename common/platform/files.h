#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "common/platform/encoding.h"

namespace sanban {

// Paths are UTF-8 strings everywhere in Sanban. These two convert at the system's edge.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

// A file that is read as a stream. Failures throw InputError as "FILE: cause".
class InputFile {
 public:
  // "-" is standard input.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // The next bytes, as soon as there are any, and valid until the next read. Empty at the end of the file.
  std::string_view read_bytes();
  // The same, but UTF-16 arrives as UTF-8.
  std::string_view read_text();

  // As error messages name it.
  const std::string& name() const { return name_; }

 private:
  std::string name_;
  int descriptor_;
  std::string buffer_;
  std::string text_;
  Utf16Filter filter_;
};

// A file that appears whole at `commit`, or not at all: what it replaces is untouched until then, so it may be the
// file being read. Failures throw InputError as "FILE: cause".
class OutputFile {
 public:
  // "-" is standard output. It is written directly, by `write_output`, and so are devices and pipes.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;  // Empty where the target is written directly.
  std::FILE* stream_ = nullptr;
};

// Throws what an OutputFile would, before the work that is to be saved there. It leaves nothing behind.
void check_writable(const std::string& path);

// With its parents, where they are missing.
void make_folder(const std::string& path);
// Removes what the OutputFiles of a killed process left in and below `folder`. Nobody may be writing there.
void remove_unfinished_files(const std::string& folder);

// Raises this process's limit on open files and sockets as far as the system lets it.
void allow_most_open_files();

std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view bytes);

}  // namespace sanban
