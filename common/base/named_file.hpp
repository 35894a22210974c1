// Finds a file that a command names.
#pragma once

#include <filesystem>

namespace fogline {

// `name` if it is in the working folder, or else the same beside `script`, the file that holds the command.
inline std::filesystem::path named_file(const std::filesystem::path& name,
                                        const std::filesystem::path& script) {
  std::error_code unreadable;
  if (name.empty() || exists(name, unreadable)) return name;
  const std::filesystem::path beside = script.parent_path() / name;
  return exists(beside, unreadable) ? beside : name;
}

}  // namespace fogline
