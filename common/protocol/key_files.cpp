#include "common/protocol/key_files.hpp"

#include <algorithm>
#include <utility>

#include "common/base/files.hpp"
#include "common/base/lines.hpp"
#include "common/base/private_file.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::string_view format_version = "1";

std::string heading(std::string_view about) {
  return fmt::format("# {}\nformat {}\n", about, format_version);
}

struct Fields {
  std::string_view first;
  std::string_view rest;
};

// Both are empty for a blank line, a comment, or the format. No line after an unknown format is trusted.
Result<Fields> fields_of(std::string_view line, bool& known_format) {
  const std::string_view content = trimmed(line_content(line));
  const std::size_t gap = std::min(content.find_first_of(" \t"), content.size());
  const Fields fields{content.substr(0, gap), trimmed(content.substr(gap))};
  if (fields.first == "format") known_format = known_format && fields.rest == format_version;
  if (!known_format) return fail("this version of Fogline reads only format {}", format_version);
  return fields.first == "format" || content.starts_with('#') ? Fields{} : fields;
}

// Any 32 bytes make a key, so without this a changed digit would quietly turn it into somebody else's.
std::string check_of(const Secret& secret) {
  return Fingerprint::of(KeyPair(secret).public_key).text();
}

// No error repeats what a line holds, since that may be the secret.
Result<Secret> read_secret(const std::filesystem::path& file) {
  Secret secret{};
  std::string check;
  bool known_format = true;
  const Result<> read = read_lines(file, "", [&](const std::string& line) {
    return fields_of(line, known_format).and_then([&](Fields fields) -> Result<> {
      if (fields.first == "check") {
        check = lower_case(fields.rest);
      } else if (!fields.first.empty() && !(fields.first == "secret" && from_hex(fields.rest, secret))) {
        return fail("this is no part of a key");
      }
      return {};
    });
  });
  if (!read) return failure(read);
  if (check == check_of(secret)) return secret;
  return fail("{}: the key fails its check; the file is damaged, and will not be written", file.string());
}

// A key that was copied or restored is often left open to others.
void keep_private(const std::filesystem::path& file, const Warn& warn) {
  const Result<bool> was_open = make_private(file);
  if (!was_open) {
    warn(fmt::format("{} is open to other users, and cannot be made private: {}", file.string(),
                     was_open.error()));
  } else if (*was_open) {
    warn(fmt::format("{} was open to other users, and is now private", file.string()));
  }
}

}  // namespace

Result<Secret> load_secret(const std::filesystem::path& file, const Warn& warn) {
  if (std::error_code unknown; !exists(file, unknown) && !unknown) {
    const Secret secret = Secret::random();
    const auto created = create_private_file(
        file, fmt::format("{}secret {}\ncheck {}\n", heading("A secret key of Fogline's. Show it to nobody."),
                          to_hex(secret), check_of(secret)));
    if (!created) return failure(created);
  }
  // Even a new one is read back, since another program may have made its own first.
  Result<Secret> secret = read_secret(file);
  if (secret) keep_private(file, warn);
  return secret;
}

KeyList::KeyList(std::filesystem::path file, std::string_view about)
    : file_(std::move(file)), heading_(heading(about)) {}

Result<> KeyList::load() {
  if (file_.empty()) return {};
  lines_.clear();
  entries_.clear();
  bool known_format = true;
  return read_lines(file_, heading_, [&](const std::string& text) {
    Line& line = lines_.emplace_back(Line{text, {}});
    return fields_of(text, known_format).and_then([&](Fields fields) -> Result<> {
      if (fields.first.empty()) return {};
      return Fingerprint::parse(fields.first).map([&](const Fingerprint& key) {
        line.entry = entries_.emplace_back(Entry{key, printable(fields.rest)});
      });
    });
  });
}

bool KeyList::contains(const Fingerprint& key) const {
  return std::ranges::find(entries_, key, &Entry::key) != entries_.end();
}

Result<> KeyList::change(const std::function<bool(const Entry&)>& outdated,
                         const std::optional<Entry>& added) {
  if (file_.empty()) {
    std::erase_if(entries_, outdated);
    if (added) entries_.push_back(*added);
    return {};
  }
  if (auto loaded = load(); !loaded) return loaded;
  std::string text;
  for (const Line& line : lines_) {
    if (!line.entry || !outdated(*line.entry)) text += line.text;
  }
  end_last_line(text);
  if (added) text += fmt::format("{} {}\n", added->key.text(), printable(added->label));
  return replace_file(file_, text).and_then([&] { return load(); });
}

}  // namespace fogline
