// Command-line flags. CLI11 is slow to compile, so it is included once, behind this.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/result.hpp"

namespace fogline {

struct Flag {
  std::string name;  // "--port", or "TRACE" for a positional argument
  std::string value_name;
  std::string help;
  std::variant<bool*, int*, float*, std::string*, std::vector<std::string>*> value;
  double least = 0;  // for numbers
  double most = 0;
  bool required = false;
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<Flag> flags{};
  std::vector<Usage> subcommands{};
};

// Returns the subcommand that was chosen, or the program's name if it has none. Returns nothing after
// printing what --help or --version asked for.
Result<std::optional<std::string>> parse_flags(const Usage& usage, int argc, char** argv);

}  // namespace fogline
