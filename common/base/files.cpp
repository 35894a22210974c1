#include "common/base/files.hpp"

#include <cstdlib>
#include <map>
#include <system_error>

#include "common/base/lines.hpp"
#include "common/base/platform.hpp"
#include "common/base/shared_library.hpp"
#include "common/base/statement.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

namespace fs = std::filesystem;

std::map<std::string, fs::path> contents(const SearchPath& search) {
  std::map<std::string, fs::path> files;
  for (const fs::path& folder : search.folders) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) {
      const std::string name = printable(lower_case(entry.path().stem().string()));
      if (lower_case(entry.path().extension().string()) == search.extension && !name.starts_with('.')) {
        files.emplace(name, entry.path());
      }
    }
  }
  return files;
}

fs::path xdg_folder(const char* variable, fs::path (*usual)()) {
  // The specification has a relative or empty value ignored.
  if (const char* value = std::getenv(variable); value != nullptr && fs::path(value).is_absolute()) {
    return fs::path(value) / "fogline";
  }
  return usual();
}

// Writes the text to the disk beside `path`, and then has `publish` give it that name.
Result<> write_through_draft(const fs::path& path, std::string_view text, platform::Readers readers,
                             std::error_code (*publish)(const fs::path& draft, const fs::path& target)) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  // A link, as dotfile managers make, keeps pointing at the file.
  std::error_code ignored;
  const fs::path target = !error && fs::is_symlink(path, ignored) ? fs::weakly_canonical(path, error) : path;
  const fs::path draft = fmt::format("{}.{}.new", target.string(), platform::process_id());
  if (!error) error = platform::write_to_disk(draft, text, readers);
  if (!error) error = publish(draft, target);
  fs::remove(draft, ignored);
  if (!error) return {};
  return fail("cannot write {}: {}", path.string(), error.message());
}

}  // namespace

std::vector<std::string> SearchPath::names() const {
  std::vector<std::string> found;
  for (const auto& entry : contents(*this)) found.push_back(entry.first);
  return found;
}

Result<fs::path> SearchPath::find(std::string_view name) const {
  const auto files = contents(*this);
  if (const auto found = files.find(lower_case(name)); found != files.end()) return found->second;
  const std::string known = joined(names(), ", ");
  return fail("there is no {} '{}'; {}", kind, printable(name, 40),
              known.empty() ? "none is installed" : "there are: " + known);
}

SearchPaths SearchPaths::under(const fs::path& prefix) {
  return {{"preset", ".cfg", {prefix / "share/fogline/presets"}},
          {"map", ".cfg", {prefix / "share/fogline/maps"}},
          {"mode", std::string(SharedLibrary::extension), {prefix / "lib/fogline"}}};
}

SearchPaths SearchPaths::standard() {
  SearchPaths paths = under(platform::installation_folder());
  for (SearchPath* search : {&paths.presets, &paths.maps, &paths.modes}) {
    const std::string folder = search->kind + "s";
    for (const fs::path& shared : platform::machine_folders())
      search->folders.insert(search->folders.begin(), shared / folder);
    search->folders.insert(search->folders.begin(), config_folder() / folder);
  }
  return paths;
}

fs::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", platform::usual_config_folder);
}

fs::path state_folder() {
  return xdg_folder("XDG_STATE_HOME", platform::usual_state_folder);
}

Result<> read_lines(const fs::path& path, std::string_view if_absent,
                    const std::function<Result<>(const std::string&)>& take) {
  std::error_code error;
  const bool absent = !fs::exists(path, error) && !error;
  const auto text = absent ? Result<std::string>(if_absent) : read_text_file(path);
  if (!text) return failure(text);
  Result<> result;
  int number = 0;
  for (const std::string_view line : split_lines(*text)) {
    ++number;
    // Taken first, so that a ban still holds when only the comment beside it is in the wrong encoding.
    Result<> taken = take(std::string(line));
    if (const Result<> checked = check_utf8(line); !checked) taken = checked;
    if (!taken && result) {
      result = fail("{}; the file is damaged, and will not be written until it is mended",
                    located(path.string(), number, taken.error()));
    }
  }
  return result;
}

Result<> replace_file(const fs::path& path, std::string_view text) {
  return write_through_draft(path, text, platform::Readers::anyone, platform::name_over);
}

Result<> create_private_file(const fs::path& path, std::string_view text) {
  return write_through_draft(path, text, platform::Readers::owner, platform::name_if_free);
}

Result<bool> claim_file(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) return fail("cannot write {}: {}", path.string(), error.message());
  error = platform::create_new(path);
  if (error && error != std::errc::file_exists)
    return fail("cannot write {}: {}", path.string(), error.message());
  return !error;
}

}  // namespace fogline
