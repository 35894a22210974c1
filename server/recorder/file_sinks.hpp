// Recordings as files: under a name that somebody chose, or automatic ones that make room for themselves.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "server/recorder/recorder.hpp"

namespace fogline {

enum class IfTaken : std::uint8_t { refuse, add_number };

// Neither ever writes over a file. With no path, the name is made of the date, the mode and the map.
std::unique_ptr<RecordingSink> named_file(const std::filesystem::path& folder,
                                          std::optional<std::filesystem::path> path, IfTaken if_taken);

// It deletes the oldest automatic recordings in the folder, to keep them all within `budget_bytes`. It opens
// once the one `before` it, if that is valid, has been written.
std::unique_ptr<RecordingSink> automatic_file(const std::filesystem::path& folder,
                                              std::uintmax_t budget_bytes, Recorder::Report before);

}  // namespace fogline
