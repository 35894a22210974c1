// Files that are not read or replaced whole: a log that grows, and a socket that stands in for a file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/base/result.hpp"

namespace fogline {

// Adds all of the text or none, after `heading` if the file is new or empty. The file is opened each time, so
// it can be rotated.
Result<> append_to_file(const std::filesystem::path& path, std::string_view heading, std::string_view text);

// Reads a file, or all that a Unix socket sends, which may take some seconds. Through a socket, a process
// with more rights can hand over a file that this one may not open.
Result<std::string> read_file_or_socket(const std::filesystem::path& path);

}  // namespace fogline
