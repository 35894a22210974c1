#include "common/recording/folder.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "common/base/files.hpp"
#include "common/base/text.hpp"
#include "common/recording/blocks.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_name_bytes = 100;
constexpr std::string_view forbidden = R"(/\:*?"<>|)";

// On Windows these are devices, with any extension.
bool is_device(std::string_view name) {
  constexpr std::array devices{"con", "prn", "aux", "nul"};
  const std::string stem = lower_case(trimmed(name.substr(0, name.find('.'))));
  return std::ranges::count(devices, stem) > 0 ||
         (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '0' &&
          stem[3] <= '9');
}

}  // namespace

fs::path recordings_folder() {
  return state_folder() / "recordings";
}

// The rules are every system's together, so that a recording can be copied to any.
Result<fs::path> recording_named(const fs::path& folder, std::string_view name) {
  if (lower_case(name).ends_with(recording_extension)) name.remove_suffix(recording_extension.size());
  if (name.empty() || name.size() > longest_name_bytes)
    return fail("a recording's name must be from 1 to {} bytes long", longest_name_bytes);
  if (name.starts_with('.') || name.find_first_of(forbidden) != std::string_view::npos ||
      printable(name) != name)
    return fail("a recording's name cannot start with a dot, or hold any of {} or a control character",
                forbidden);
  if (is_device(name)) return fail("'{}' cannot be the name of a file on Windows", name);
  return folder / fs::path(name).concat(recording_extension);
}

std::filesystem::path recording_to_play(const std::string& name) {
  const std::filesystem::path given(name);
  const std::filesystem::path kept = recording_named(recordings_folder(), name).value_or(given);
  std::error_code unknown;
  return !exists(given, unknown) && exists(kept, unknown) ? kept : given;
}

std::vector<RecordingFile> recordings_in(const fs::path& folder) {
  std::vector<RecordingFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code gone;
    if (lower_case(entry->path().extension().string()) != recording_extension) continue;
    const std::uintmax_t bytes = entry->file_size(gone);
    if (!gone) files.push_back({entry->path(), bytes, entry->last_write_time(gone)});
  }
  std::ranges::sort(files, std::greater{},
                    [](const RecordingFile& file) { return std::tie(file.written, file.path); });
  return files;
}

}  // namespace fogline
