#include "common/console/flags.hpp"

#include <CLI/CLI.hpp>
#include <array>

#include "common/base/arguments.hpp"

namespace fogline {
namespace {

CLI::Option* declare(CLI::App& app, const Flag& flag, bool& value) {
  return app.add_flag(flag.name, value, flag.help);
}

// An empty value is nearly always an unset variable. Taking it for no flag at all would start a server
// without its config or its password.
CLI::Option* declare(CLI::App& app, const Flag& flag, std::string& value) {
  const auto read = [&flag, &value](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(fmt::format("{} was given an empty value", flag.name));
    value = text;
  };
  return app.add_option_function<std::string>(flag.name, read, flag.help);
}

CLI::Option* declare(CLI::App& app, const Flag& flag, std::vector<std::string>& value) {
  return app.add_option(flag.name, value, flag.help)->allow_extra_args(false);
}

// Numbers are read as the console reads them, with the same messages.
template <typename Number>
CLI::Option* declare(CLI::App& app, const Flag& flag, Number& value) {
  const auto read = [&flag, &value](const std::string& text) {
    const std::array words{text};
    Arguments arguments(words);
    if constexpr (std::is_integral_v<Number>) {
      value = static_cast<Number>(arguments.integer(flag.name, flag.least, flag.most));
    } else {
      value = arguments.number(flag.name, flag.least, flag.most);
    }
    if (const auto done = arguments.finish(); !done) throw CLI::ValidationError(done.error());
  };
  return app.add_option_function<std::string>(flag.name, read, flag.help);
}

void declare_all(CLI::App& app, const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    CLI::Option* option = std::visit([&](auto* value) { return declare(app, flag, *value); }, flag.value);
    option->type_name(flag.value_name)->required(flag.required);
  }
}

}  // namespace

Result<std::optional<std::string>> parse_flags(const Usage& usage, int argc, char** argv) {
  CLI::App app(usage.summary, usage.name);
  app.allow_windows_style_options(false);  // there a path may start with a slash too
  app.set_version_flag("--version", usage.name + " " FOGLINE_VERSION);
  declare_all(app, usage.flags);
  for (const Usage& subcommand : usage.subcommands) {
    declare_all(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand.flags);
    app.require_subcommand(1);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return fail("{}; see --help", error.what());
  }
  return usage.subcommands.empty() ? usage.name : app.get_subcommands().front()->get_name();
}

}  // namespace fogline
