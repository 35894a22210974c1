#include "server/admin/sanction_list.hpp"

#include <algorithm>
#include <array>
#include <ranges>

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
    } else if (words.take("by")) {
      sanction.by_operator = words.take("operator");
      if (!sanction.by_operator) return fail("only 'operator' may follow 'by'");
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
  if (by_operator) words.emplace_back("by operator");
  if (!reason.empty()) words.push_back("reason " + quoted(std::span(&reason, 1)));
  if (!note.empty()) words.push_back(fmt::format("// {}", note));
  line = joined(words);
}

bool Sanction::names(const Target& target) const {
  return std::ranges::count(targets, target) > 0;
}

Result<> SanctionList::load() {
  const auto on_disk = read_text_file(file_.path);
  if (on_disk && text_ == *on_disk) return health_;

  std::list<Sanction> listed;
  std::map<std::string, const Sanction*> seen;
  std::string text;
  lines_.clear();
  health_ = read_lines(file_.path, heading_ + "\n", [&](const std::string& line) {
    text += line;
    lines_.push_back({line});
    return parse_line(line).map([&](Sanction sanction) {
      if (sanction.targets.empty()) return;
      const Sanction*& first = seen[sanction.line];
      if (first == nullptr) first = &listed.emplace_back(std::move(sanction));
      lines_.back().sanction = first;
    });
  });
  text_ = on_disk ? std::optional(std::move(text)) : std::nullopt;
  const auto is_listed = [&](const Sanction& sanction) { return seen.contains(sanction.line); };
  if (health_) {
    unsaved_.remove_if(is_listed);
  } else {
    // Damage lifts nothing that is already in force.
    std::ranges::remove_copy_if(saved_, std::back_inserter(listed), is_listed);
  }
  saved_.swap(listed);
  by_target_.clear();
  for (const Sanction& sanction : saved_) index(sanction);
  for (const Sanction& sanction : unsaved_) index(sanction);
  return health_;
}

void SanctionList::index(const Sanction& sanction) {
  for (const Target& target : sanction.targets) by_target_.emplace(target, &sanction);
}

void SanctionList::drop(std::list<Sanction>& list, const Filter& unwanted) {
  list.remove_if([&](const Sanction& sanction) {
    if (!unwanted(sanction)) return false;
    for (const Target& target : sanction.targets) {
      auto entry = by_target_.lower_bound(target);
      while (entry->second != &sanction) ++entry;
      by_target_.erase(entry);
    }
    return true;
  });
}

// Adds all that is unsaved to the file, and drops what is over. Call `load` first, since an admin or another
// server may have changed the file.
Result<> SanctionList::save(const Filter& outdated) {
  const Date today = now();
  const auto is_over = [&](const Sanction& sanction) { return sanction.end() <= today; };
  drop(unsaved_, is_over);
  if (!health_) return health_;
  if (file_.path.empty() || file_.read_only) return {};
  if (unsaved_.empty() && std::ranges::none_of(saved_, outdated)) return {};

  const auto goes = [&](const Sanction& sanction) { return is_over(sanction) || outdated(sanction); };
  std::vector<Line> lines;
  lines.reserve(lines_.size() + unsaved_.size());
  for (const Line& line : lines_) {
    if (line.sanction != nullptr && goes(*line.sanction)) continue;
    const bool is_old_heading = line.sanction == nullptr && line_content(line.text) == first_bans_heading;
    lines.push_back(is_old_heading ? Line{heading_ + "\n"} : line);
  }
  if (!lines.empty()) end_last_line(lines.back().text);
  for (const Sanction& sanction : unsaved_) lines.push_back({sanction.line + "\n", &sanction});
  std::string text;
  for (const Line& line : lines) text += line.text;
  if (auto written = replace_file(file_.path, text); !written) return written;

  text_ = std::move(text);
  lines_ = std::move(lines);
  drop(saved_, goes);
  saved_.splice(saved_.end(), unsaved_);
  return {};
}

Result<> SanctionList::add(const Sanction& sanction) {
  const auto replaced = [&](const Sanction& old) {
    return old.targets == sanction.targets && old.end() <= sanction.end() &&
           (old.by_operator || !sanction.by_operator);
  };
  const bool is_saved = load() && std::ranges::count(saved_, sanction.line, &Sanction::line) > 0;
  drop(unsaved_, replaced);
  if (!is_saved) index(unsaved_.emplace_back(sanction));
  return save([&](const Sanction& old) { return replaced(old) && old.line != sanction.line; });
}

Result<std::vector<Sanction>> SanctionList::lift(const Target& target) {
  const auto names_it = [&](const Sanction& sanction) {
    return sanction.names(target) && in_force(sanction);
  };
  const Result<> loaded = load();
  std::vector<Sanction> lifted;
  std::ranges::copy_if(saved_, std::back_inserter(lifted), names_it);
  const bool was_saved = !lifted.empty();
  std::ranges::copy_if(unsaved_, std::back_inserter(lifted), names_it);
  drop(unsaved_, names_it);
  if (was_saved)
    return save([&](const Sanction& old) { return old.names(target); }).map([&] { return lifted; });
  if (!loaded && lifted.empty()) return failure(loaded);
  return lifted;
}

Result<std::string> SanctionList::listing(std::string_view state) {
  if (const auto loaded = load(); !loaded) return failure(loaded);
  const Result<> saved = save([](const Sanction&) { return false; });
  std::vector<std::string> lines(1);
  for (const Sanction& sanction : saved_) {
    if (in_force(sanction)) lines.push_back(sanction.line);
  }
  lines[0] = fmt::format("{} {}, in {}", lines.size() - 1, state, file_.path.string());
  if (!saved) lines.push_back(fmt::format("{} {} but not saved: {}", unsaved_.size(), state, saved.error()));
  for (const Sanction& sanction : unsaved_) lines.push_back(sanction.line);
  return joined(lines, "\n");
}

std::vector<const Sanction*> SanctionList::covering(const Target& target) const {
  std::vector<const Sanction*> found;
  const auto look_up = [&](const Target& wanted) {
    const auto [first, last] = by_target_.equal_range(wanted);
    for (const auto& [named, sanction] : std::ranges::subrange(first, last)) {
      if (in_force(*sanction)) found.push_back(sanction);
    }
  };
  look_up(target);
  if (const auto* range = std::get_if<AddressRange>(&target)) {
    for (int bits = 1; bits < range->bits; ++bits) look_up(AddressRange::around(range->first, bits));
  }
  return found;
}

const Sanction* SanctionList::find(Fingerprint key, std::optional<Address> address, bool is_operator) const {
  std::vector<const Sanction*> found = covering(key);
  if (address) {
    std::ranges::copy_if(covering(AddressRange{*address}), std::back_inserter(found),
                         [&](const Sanction* sanction) { return !is_operator || !sanction->by_operator; });
  }
  return found.empty() ? nullptr : std::ranges::max(found, {}, &Sanction::end);
}

std::string SanctionList::terms(const Sanction& sanction) const {
  return (sanction.until ? " for " + duration_text(*sanction.until - now()) : "") +
         (sanction.reason.empty() ? "" : ": " + sanction.reason);
}

}  // namespace fogline
