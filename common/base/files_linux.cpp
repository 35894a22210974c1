// Folders, and files that are written safely, on Linux.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "common/base/platform.hpp"
#include "common/base/private_file.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : ".";
}

}  // namespace

fs::path platform::installation_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::vector<fs::path> platform::machine_folders() {
  return {"/etc/fogline"};
}

fs::path platform::usual_config_folder() {
  return home_folder() / ".config/fogline";
}

fs::path platform::usual_state_folder() {
  return home_folder() / ".local/state/fogline";
}

std::error_code platform::write_to_disk(const fs::path& path, std::string_view text, Readers readers) {
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, readers == Readers::owner ? 0600 : 0666);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      descriptor < 0 ? nullptr : fdopen(descriptor, "wb"), std::fclose);
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
      std::fflush(file.get()) != 0 || fsync(descriptor) != 0) {
    return {errno, std::generic_category()};
  }
  return {};
}

std::error_code platform::create_new(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return {errno, std::generic_category()};
  close(descriptor);
  return {};
}

std::error_code platform::name_over(const fs::path& file, const fs::path& name) {
  std::error_code error;
  fs::rename(file, name, error);
  return error;
}

std::error_code platform::name_if_free(const fs::path& file, const fs::path& name) {
  std::error_code error;
  fs::create_hard_link(file, name, error);  // unlike renaming, this never replaces
  return error == std::errc::file_exists ? std::error_code() : error;
}

Result<bool> make_private(const fs::path& path) {
  constexpr fs::perms shared = fs::perms::group_all | fs::perms::others_all;
  std::error_code error;
  if ((status(path, error).permissions() & shared) == fs::perms::none) return false;
  permissions(path, shared, fs::perm_options::remove, error);
  if (error) return fail("{}", error.message());
  return true;
}

}  // namespace fogline
