// Where Fogline's files are, and how to store one safely. All of the platform's file calls are behind this.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

// One kind of file that commands call by name, such as maps. Earlier folders win.
struct SearchPath {
  std::string kind;
  std::string extension;
  std::vector<std::filesystem::path> folders;

  std::vector<std::string> names() const;
  // Only a listed name is found, so no name can lead outside the folders.
  Result<std::filesystem::path> find(std::string_view name) const;
};

struct SearchPaths {
  SearchPath presets;
  SearchPath maps;
  SearchPath modes;

  // The user's config folder, then /etc/fogline, then what was installed or built with the running program.
  static SearchPaths standard();
  // Only what is under one installation prefix or build folder.
  static SearchPaths under(const std::filesystem::path& prefix);
};

std::filesystem::path config_folder();  // $XDG_CONFIG_HOME/fogline
std::filesystem::path state_folder();   // $XDG_STATE_HOME/fogline

// Hands `take` each line, with its end, of a file that Fogline stores, or of `if_absent` if there is none.
// It carries on past a bad line, and returns the first error as a report that the file is damaged.
Result<> read_lines(const std::filesystem::path& path, std::string_view if_absent,
                    const std::function<Result<>(const std::string&)>& take);

// Whenever the process or the machine stops, the file holds either the old text or the new.
Result<> replace_file(const std::filesystem::path& path, std::string_view text);
// Makes a file that only its owner can read, whole or not at all. One that is already there is left alone.
Result<> create_private_file(const std::filesystem::path& path, std::string_view text);
// Makes an empty file, and its folder. Returns false, and touches nothing, if the name is taken.
Result<bool> claim_file(const std::filesystem::path& path);

}  // namespace fogline
