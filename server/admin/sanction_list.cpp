#include "server/admin/sanction_list.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/base/arguments.hpp"
#include "common/base/files.hpp"
#include "common/base/lines.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

// A line of format 1 is also one of format 2, so such a file needs only its heading changed.
constexpr std::string_view first_bans_heading =
    "# Fogline's bans, format 1: one IPv4 address a line, and // starts a comment.";
constexpr std::size_t max_reason_bytes = 300;

// No target or date holds either mark, so outside quotes both start a comment wherever they stand.
std::string_view without_comment(std::string_view line) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    in_quotes = in_quotes != (line[i] == '"');
    if (!in_quotes && (line[i] == '#' || line.substr(i).starts_with("//"))) return line.substr(0, i);
  }
  return line;
}

// It has no targets if the line is blank or a comment.
Result<Sanction> parse_line(std::string_view line) {
  const auto statements = parse_statements(without_comment(line));
  if (!statements) return failure(statements);
  Sanction sanction{.line = printable(trimmed(line_content(line)))};
  if (statements->empty()) return sanction;
  Arguments words(statements->front().words);
  while (words.left() > 0) {
    if (words.take("until")) {
      const auto date = parse_date(words.word("the time"));
      if (!date) return failure(date);
      sanction.until = *date;
    } else if (words.take("reason")) {
      sanction.reason = printable(words.word("the reason"), max_reason_bytes);
    } else {
      const auto target = parse_target(words.word("the address"));
      if (!target) return failure(target);
      sanction.targets.push_back(*target);
    }
  }
  const std::vector<Target>& targets = sanction.targets;
  if (statements->size() > 1 || targets.empty() || targets.size() > 2 ||
      (targets.size() == 2 && targets[0].index() == targets[1].index()))
    words.refuse("a line holds one address or range, one fingerprint, or one of each");
  return words.finish().map([&] { return sanction; });
}

}  // namespace

AddressRange AddressRange::around(Address address, int bits) {
  for (int octet = 0; octet < 4; ++octet)
    address.octets[octet] &= 0xFF00 >> std::clamp(bits - 8 * octet, 0, 8);
  return {address, bits};
}

std::string AddressRange::text() const {
  return bits == all_bits ? first.text() : fmt::format("{}/{}", first.text(), bits);
}

Result<Target> parse_target(std::string_view word) {
  if (const auto key = Fingerprint::parse(word)) return *key;
  const std::size_t slash = word.find('/');
  const auto address = Address::parse(word.substr(0, slash));
  if (!address) return failure(address);
  if (slash == std::string_view::npos) return AddressRange{*address};
  const std::array after{std::string(word.substr(slash + 1))};
  Arguments words(after);
  const auto bits = static_cast<int>(words.integer("the bits of a range", 1, AddressRange::all_bits));
  return words.finish().map([&] { return Target(AddressRange::around(*address, bits)); });
}

std::string text_of(const Target& target) {
  return std::visit([](const auto& either) { return either.text(); }, target);
}

void Sanction::write_line(std::string_view note) {
  std::vector<std::string> words;
  std::ranges::transform(targets, std::back_inserter(words),
                         [](const Target& target) { return text_of(target); });
  if (until) words.push_back("until " + date_text(*until));
  if (!reason.empty()) words.push_back("reason " + quoted(std::span(&reason, 1)));
  if (!note.empty()) words.push_back(fmt::format("// {}", note));
  line = joined(words);
}

bool Sanction::names(const Target& target) const {
  return std::ranges::count(targets, target) > 0;
}

Result<> SanctionList::load() {
  std::vector<Sanction> listed;
  std::set<std::string> seen;
  lines_.clear();
  const Result<> read = read_lines(file_.path, heading_ + "\n", [&](const std::string& line) {
    lines_.push_back(line);
    return parse_line(line).map([&](Sanction sanction) {
      if (!sanction.targets.empty() && seen.insert(sanction.line).second)
        listed.push_back(std::move(sanction));
    });
  });
  const auto is_listed = [&](const Sanction& sanction) { return seen.contains(sanction.line); };
  if (read) {
    std::erase_if(unsaved_, is_listed);
  } else {
    // Damage lifts nothing that is already in force.
    std::ranges::remove_copy_if(saved_, std::back_inserter(listed), is_listed);
  }
  saved_ = std::move(listed);
  index();
  return read;
}

void SanctionList::index() {
  by_target_.clear();
  for (std::vector<Sanction>* list : {&saved_, &unsaved_}) {
    std::erase_if(*list, [&](const Sanction& sanction) { return !in_force(sanction); });
    for (const Sanction& sanction : *list) {
      for (const Target& target : sanction.targets) by_target_.emplace(target, &sanction);
    }
  }
}

// Adds all that is unsaved to the file, and drops what is over. The file is read afresh, since an admin or
// another server may have changed it.
Result<> SanctionList::save(const Filter& outdated) {
  if (auto loaded = load(); !loaded) return loaded;
  if (file_.path.empty() || file_.read_only) return {};
  if (unsaved_.empty() && std::ranges::none_of(saved_, outdated)) return {};
  std::string text;
  for (const std::string& line : lines_) {
    const Sanction sanction = *parse_line(line);
    if (!sanction.targets.empty() && (!in_force(sanction) || outdated(sanction))) continue;
    text += line_content(line) == first_bans_heading ? heading_ + "\n" : line;
  }
  end_last_line(text);
  for (const Sanction& sanction : unsaved_) text += sanction.line + "\n";
  return replace_file(file_.path, text).and_then([&] { return load(); });
}

Result<> SanctionList::add(const Sanction& sanction) {
  const auto replaced = [&](const Sanction& old) {
    return old.targets == sanction.targets && old.line != sanction.line;
  };
  std::erase_if(unsaved_, [&](const Sanction& old) { return old.targets == sanction.targets; });
  unsaved_.push_back(sanction);
  return save(replaced);
}

Result<bool> SanctionList::lift(const Target& target) {
  const auto names_it = [&](const Sanction& sanction) { return sanction.names(target); };
  const Result<> loaded = load();
  const bool was_unsaved = std::erase_if(unsaved_, names_it) > 0;
  index();
  if (std::ranges::any_of(saved_, names_it)) return save(names_it).map([] { return true; });
  if (!loaded && !was_unsaved) return failure(loaded);
  return was_unsaved;
}

Result<std::string> SanctionList::listing(std::string_view state) {
  if (const auto loaded = load(); !loaded) return failure(loaded);
  const Result<> saved = save([](const Sanction&) { return false; });
  std::vector<std::string> lines{fmt::format("{} {}, in {}", saved_.size(), state, file_.path.string())};
  for (const Sanction& sanction : saved_) lines.push_back(sanction.line);
  if (!saved) lines.push_back(fmt::format("{} {} but not saved: {}", unsaved_.size(), state, saved.error()));
  for (const Sanction& sanction : unsaved_) lines.push_back(sanction.line);
  return joined(lines, "\n");
}

const Sanction* SanctionList::find(std::optional<Fingerprint> key, std::optional<Address> address) const {
  const Sanction* longest = nullptr;
  const auto look_up = [&](const Target& target) {
    const auto [first, last] = by_target_.equal_range(target);
    for (const auto& [named, sanction] : std::ranges::subrange(first, last)) {
      if (longest == nullptr || sanction->until.value_or(Date::max()) > longest->until.value_or(Date::max()))
        longest = sanction;
    }
  };
  if (key) look_up(*key);
  for (int bits = 1; address && bits <= AddressRange::all_bits; ++bits)
    look_up(AddressRange::around(*address, bits));
  return longest != nullptr && in_force(*longest) ? longest : nullptr;
}

std::string SanctionList::terms(const Sanction& sanction) const {
  return (sanction.until ? " for " + duration_text(*sanction.until - now()) : "") +
         (sanction.reason.empty() ? "" : ": " + sanction.reason);
}

}  // namespace fogline
