// What the *_windows.cpp files share.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace fogline::win32 {

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

// Empty if the call that gave it failed.
inline Handle owned(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline bool write_all(HANDLE file, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(file, bytes.data(), bytes.size(), &written, nullptr) == 0 || written == 0) return false;
  }
  return true;
}

// Between UTF-8 and UTF-16. What is malformed becomes U+FFFD.
inline std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), text.size(), result.data(), result.size()));
  return result;
}

inline std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), result.data(), result.size(),
                                    nullptr, nullptr));
  return result;
}

}  // namespace fogline::win32
