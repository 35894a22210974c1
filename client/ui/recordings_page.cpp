#include "client/ui/recordings_page.hpp"

#include <algorithm>

#include "client/ui/listing.hpp"
#include "client/ui/theme.hpp"
#include "common/base/text.hpp"
#include "common/recording/folder.hpp"
#include "common/recording/recording.hpp"
#include "common/world/terrain_source.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_recordings_listed = 300;

}  // namespace

std::vector<RecordingsPage::Entry> RecordingsPage::read_folder() {
  std::vector<RecordingFile> files = recordings_in(recordings_folder());
  files.resize(std::min(files.size(), most_recordings_listed));
  std::vector<Entry> entries;
  for (const RecordingFile& file : files) {
    Entry& entry = entries.emplace_back(Entry{file.path.string(), printable(file.path.stem().string())});
    const Result<Recording> recording = Recording::open(file.path);
    if (!recording) {
      entry.note = printable(recording.error());
      entry.cells = {"", "", "unreadable"};
      continue;
    }
    const RecordingHeading& heading = recording->heading();
    const std::string date = date_text(heading.date);
    entry.note = fmt::format("{}  ·  {} {} UTC  ·  {:.1f} MB", isolated(heading.hostname), date.substr(0, 10),
                             date.substr(11, 5), static_cast<double>(file.bytes) / 1e6);
    entry.cells = {heading.mode, heading.map, clock_text(recording->moments() * heading.moment_s())};
  }
  return entries;
}

void RecordingsPage::open() {
  entries_ = std::async(std::launch::async, read_folder);
}

Rows RecordingsPage::rows(const MenuHooks& hooks) {
  if (!is_ready(entries_)) return {{.label = "READING…"}};
  if (entries_.get().empty())
    return {{.label = "THERE ARE NONE YET",
             .note = "In a private game, choose Record from this menu. Recordings are kept in " +
                     printable(recordings_folder().string())}};
  Rows rows;
  for (const Entry& entry : entries_.get()) {
    rows.push_back({.label = entry.name,
                    .note = entry.note,
                    .choose = [&hooks, path = entry.path] { hooks.run(with_word("watch", path)); },
                    .cells = entry.cells});
  }
  return rows;
}

}  // namespace fogline
