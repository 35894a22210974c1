// The files that keep keys: one's own secret, and lists of other people's fingerprints. Both are text, with
// `#` before a comment and a line that gives the format.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/protocol/keys.hpp"

namespace fogline {

using Warn = std::function<void(std::string_view)>;

// Reads the secret, or makes one if there is no file. A file that exists is never written, but one that is
// open to other users is made private, and `warn` is told.
Result<Secret> load_secret(const std::filesystem::path& file, const Warn& warn = [](std::string_view) {});

// Fingerprints, each with a label: a server's address, or an operator's name.
class KeyList {
 public:
  struct Entry {
    Fingerprint key;
    std::string label;
  };

  // `about` heads a new file, as a comment. With an empty path, the list lasts only as long as this does.
  explicit KeyList(std::filesystem::path file = {}, std::string_view about = {});

  // If the file is damaged its good lines still hold, and nothing is written to it until it is mended.
  Result<> load();
  const std::vector<Entry>& entries() const { return entries_; }
  bool contains(const Fingerprint& key) const;

  // Drops the entries that `outdated` picks, and adds one. It reads the file afresh, since a person or
  // another program may have changed it, and keeps its other lines as they are.
  Result<> change(const std::function<bool(const Entry&)>& outdated, const std::optional<Entry>& added = {});

 private:
  struct Line {
    std::string text;
    std::optional<Entry> entry;
  };

  std::filesystem::path file_;
  std::string heading_;
  std::vector<Line> lines_;
  std::vector<Entry> entries_;
};

}  // namespace fogline
