// Where recordings are kept, and what they may be called.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

std::filesystem::path recordings_folder();

// The file for a name that somebody gave, with or without the extension. It is always inside the folder.
Result<std::filesystem::path> recording_named(const std::filesystem::path& folder, std::string_view name);

// A file, or else the name of one in the recordings' folder.
std::filesystem::path recording_to_play(const std::string& name);

struct RecordingFile {
  std::filesystem::path path;
  std::uintmax_t bytes;
  std::filesystem::file_time_type written;
};

// The one last written comes first.
std::vector<RecordingFile> recordings_in(const std::filesystem::path& folder);

}  // namespace fogline
