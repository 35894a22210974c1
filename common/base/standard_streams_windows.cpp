// The standard streams on Windows. A console speaks UTF-16, and a pipe or a file gets the bytes as they are.
#include <array>

#include "common/base/standard_streams.hpp"
#include "common/base/win32.hpp"

namespace fogline {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(
      std::array{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}[static_cast<std::size_t>(stream)]);
}

}  // namespace

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool write_all(Stream stream, std::string_view text) {
  if (is_terminal(stream)) {
    const std::wstring characters = win32::wide(text);
    DWORD written = 0;
    WriteConsoleW(handle_of(stream), characters.data(), characters.size(), &written, nullptr);
    return true;
  }
  if (win32::write_all(handle_of(stream), text)) return true;
  const DWORD error = GetLastError();
  return error != ERROR_BROKEN_PIPE && error != ERROR_NO_DATA && error != ERROR_PIPE_NOT_CONNECTED;
}

std::string read_input() {
  DWORD size = 0;
  if (is_terminal(Stream::input)) {
    std::array<wchar_t, 4096> characters;
    ReadConsoleW(handle_of(Stream::input), characters.data(), characters.size(), &size, nullptr);
    return win32::narrow({characters.data(), size});
  }
  std::array<char, 4096> block;
  ReadFile(handle_of(Stream::input), block.data(), block.size(), &size, nullptr);
  return {block.data(), size};
}

}  // namespace fogline
