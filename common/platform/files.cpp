#include "common/platform/files.h"

#include <fcntl.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#ifdef _WIN32
#include <windows.h>
#endif

#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "common/input_error.h"
#include "common/platform/console.h"

namespace sanban {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kReadSize = std::size_t{1} << 16;
constexpr std::string_view kTemporaryPrefix = ".sanban-";

#ifdef _WIN32
int open_to_read(const fs::path& path) { return _wopen(path.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT); }
std::FILE* open_to_write(const fs::path& path) { return _wfopen(path.c_str(), L"wbN"); }
#else
int open_to_read(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }
std::FILE* open_to_write(const fs::path& path) { return std::fopen(path.c_str(), "wbe"); }
#endif

#ifdef O_TMPFILE

// A file that has no name until it is whole leaves nothing behind, however the process ends. Null where the file
// system has no such files.
std::FILE* open_unnamed(const fs::path& later_path) {
  if (access("/proc/self/fd", X_OK) != 0) return nullptr;
  const int descriptor = open((later_path.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  return descriptor >= 0 ? fdopen(descriptor, "wb") : nullptr;
}

// Does nothing for a file that was opened under that name.
bool give_name(std::FILE* stream, const fs::path& path) {
  const std::string link = fmt::format("/proc/self/fd/{}", fileno(stream));
  return access(path.c_str(), F_OK) == 0 ||
         linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

#elif defined(_WIN32)

bool delete_on_close(std::FILE* stream, bool deletes) {
  FILE_DISPOSITION_INFO disposition{deletes};
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(fileno(stream)));
  return SetFileInformationByHandle(handle, FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

// Windows has no such files, but it can delete one when its process ends, unless that is called off.
std::FILE* open_unnamed(const fs::path& later_path) {
  const HANDLE handle = CreateFileW(later_path.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return nullptr;
  std::FILE* stream = fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY | _O_BINARY), "wb");
  if (stream != nullptr) delete_on_close(stream, true);
  return stream;
}

// Where this fails, either the file was never marked, or the rename that follows reports it.
bool give_name(std::FILE* stream, const fs::path& /*path*/) {
  delete_on_close(stream, false);
  return true;
}

#else

std::FILE* open_unnamed(const fs::path& /*later_path*/) { return nullptr; }
bool give_name(std::FILE* /*stream*/, const fs::path& /*path*/) { return true; }

#endif

// Beside the target, since a rename is only atomic within one file system.
fs::path temporary_beside(const fs::path& target) {
  static std::atomic<unsigned> count = 0;
  return target.parent_path() / fmt::format("{}{}-{}.tmp", kTemporaryPrefix, getpid(), count++);
}

}  // namespace

fs::path to_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path), descriptor_(path == "-" ? STDIN_FILENO : open_to_read(to_path(path))) {
  if (descriptor_ < 0) throw InputError("{}: cannot open: {}", name_, std::strerror(errno));
  buffer_.resize(kReadSize);
}

InputFile::~InputFile() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

std::string_view InputFile::read_bytes() {
  for (;;) {
    const auto size = read(descriptor_, buffer_.data(), kReadSize);
    if (size >= 0) return {buffer_.data(), static_cast<std::size_t>(size)};
    if (errno == EAGAIN) {
      usleep(1000);  // A host handed us a non-blocking pipe.
    } else if (errno != EINTR) {
      throw InputError("{}: cannot read: {}", name_, std::strerror(errno));
    }
  }
}

std::string_view InputFile::read_text() {
  for (;;) {
    const std::string_view bytes = read_bytes();
    text_ = filter_.feed(bytes);
    if (!text_.empty() || bytes.empty()) return text_;
  }
}

OutputFile::OutputFile(const std::string& path) : name_(path == "-" ? "<stdout>" : path), target_(to_path(path)) {
  if (path == "-") {
    stream_ = stdout;
    return;
  }
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  // Replace what a link points to, not the link.
  if (fs::is_regular_file(status)) target_ = fs::canonical(target_);
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    temporary_ = temporary_beside(target_);
    fs::remove(temporary_, ignored);  // A killed process may have had our id.
    stream_ = open_unnamed(temporary_);
  }
  if (stream_ == nullptr) stream_ = open_to_write(temporary_.empty() ? target_ : temporary_);
  if (stream_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr && stream_ != stdout) std::fclose(stream_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (stream_ == stdout) return write_output(bytes);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
  // Someone may be waiting at the other end of a pipe.
  if (temporary_.empty() && std::fflush(stream_) != 0) fail();
}

void OutputFile::commit() {
  if (stream_ == stdout) return;
  if (std::fflush(stream_) != 0 || (!temporary_.empty() && !give_name(stream_, temporary_))) fail();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (temporary_.empty()) return;
  std::error_code error;
  const fs::file_status replaced = fs::status(target_, error);
  if (fs::is_regular_file(replaced)) fs::permissions(temporary_, replaced.permissions(), error);
  fs::rename(temporary_, target_, error);
  if (error) throw InputError("{}: cannot write: {}", name_, error.message());
  temporary_.clear();
}

void OutputFile::fail() const { throw InputError("{}: cannot write: {}", name_, std::strerror(errno)); }

void check_writable(const std::string& path) { const OutputFile never_committed(path); }

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(to_path(path), error);
  if (error) throw InputError("{}: cannot create the folder: {}", path, error.message());
}

void remove_unfinished_files(const std::string& folder) {
  std::error_code ignored;
  for (const auto& entry :
       fs::recursive_directory_iterator(to_path(folder), fs::directory_options::skip_permission_denied)) {
    const std::string name = to_utf8(entry.path().filename());
    if (name.starts_with(kTemporaryPrefix) && name.ends_with(".tmp")) fs::remove(entry.path(), ignored);
  }
}

void allow_most_open_files() {
#ifndef _WIN32
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
#endif
}

std::string read_file(const std::string& path) {
  InputFile file(path);
  std::string contents;
  for (std::string_view bytes = file.read_bytes(); !bytes.empty(); bytes = file.read_bytes()) contents += bytes;
  return contents;
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace sanban
