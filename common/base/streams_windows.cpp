// Files that are not read or replaced whole, on Windows.
#include "common/base/streams.hpp"
#include "common/base/text.hpp"
#include "common/base/win32.hpp"

namespace fogline {

Result<> append_to_file(const std::filesystem::path& path, std::string_view heading, std::string_view text) {
  const auto cannot_write = [&] {
    return fail("cannot write {}: {}", path.string(), win32::last_error().message());
  };
  // Others may read the file or move it away meanwhile.
  const win32::Handle file = win32::owned(CreateFileW(path.c_str(), FILE_APPEND_DATA | FILE_READ_ATTRIBUTES,
                                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                                      nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  LARGE_INTEGER size{};
  if (!file || GetFileSizeEx(file.get(), &size) == 0) return cannot_write();
  if (win32::write_all(file.get(), fmt::format("{}{}", size.QuadPart == 0 ? heading : "", text))) return {};
  const auto error = cannot_write();
  std::error_code ignored;
  resize_file(path, size.QuadPart, ignored);  // half a line would spoil the next one too
  return error;
}

// Only systemd hands a config over through a socket.
Result<std::string> read_file_or_socket(const std::filesystem::path& path) {
  return read_text_file(path);
}

}  // namespace fogline
