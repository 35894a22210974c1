// Bans or mutes, kept in a text file with one on each line:
//
//   [ADDRESS[/BITS]] [FINGERPRINT] [until DATE] [by operator] [reason TEXT] [// a note, such as a name]
#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/calendar.hpp"
#include "common/protocol/address.hpp"
#include "common/protocol/keys.hpp"

namespace fogline {

struct AddressRange {
  static constexpr int all_bits = 32;

  static AddressRange around(Address address, int bits = all_bits);
  std::string text() const;
  bool contains(Address address) const { return around(address, bits) == *this; }
  auto operator<=>(const AddressRange&) const = default;

  Address first;
  int bits = all_bits;
};

using Target = std::variant<AddressRange, Fingerprint>;

Result<Target> parse_target(std::string_view word);
std::string text_of(const Target& target);

struct Sanction {
  std::vector<Target> targets;  // one of each kind at most. It holds for whoever matches either.
  std::optional<Date> until{};
  std::string reason{};
  bool by_operator = false;  // so its address does not hold for other operators
  std::string line{};        // as it stands in the file

  // Spells `line` from the rest.
  void write_line(std::string_view note);
  bool names(const Target& target) const;
  Date end() const { return until.value_or(Date::max()); }
};

struct SanctionFile {
  std::filesystem::path path{};  // with none, the list lasts only as long as it does itself
  bool read_only = false;        // changes then last only as long, too
  std::function<Date()> now = date_now;
};

// Every sanction takes effect, whether or not it can be saved. If the file is damaged its good lines still
// hold, and nothing is written to it until it is mended.
class SanctionList {
 public:
  // `heading` is the first line of a new file.
  SanctionList(SanctionFile file, std::string heading)
      : file_(std::move(file)), heading_(std::move(heading)) {}

  Result<> load();
  // It takes the place of any with the same targets that ends no later. An error means only that it is not
  // saved.
  Result<> add(const Sanction& sanction);
  // Lifts all that name the target, and returns them.
  Result<std::vector<Sanction>> lift(const Target& target);
  // Reads the file again, saves what is unsaved, and lists everything. `state` is such as "banned".
  Result<std::string> listing(std::string_view state);

  // Those in force on the whole of the target. They hold until the list changes.
  std::vector<const Sanction*> covering(const Target& target) const;
  // Of those in force on the key or the address, the one that ends last.
  const Sanction* find(Fingerprint key, std::optional<Address> address, bool is_operator = false) const;
  // Such as " for 2h: spam", or nothing for a sanction with no end and no reason.
  std::string terms(const Sanction& sanction) const;
  Date now() const { return file_.now(); }

 private:
  using Filter = std::function<bool(const Sanction&)>;

  struct Line {
    std::string text;
    const Sanction* sanction = nullptr;  // among the saved, unless it is a comment
  };

  bool in_force(const Sanction& sanction) const { return !sanction.until || *sanction.until > now(); }
  Result<> save(const Filter& outdated);
  void index(const Sanction& sanction);
  void drop(std::list<Sanction>& list, const Filter& unwanted);

  SanctionFile file_;
  std::string heading_;
  // The file as last read or written. Parsing a long one would hold up the tick, so that waits for a change.
  std::optional<std::string> text_;
  Result<> health_;
  std::vector<Line> lines_;  // so that an admin's own comments survive a change
  std::list<Sanction> saved_;
  std::list<Sanction> unsaved_;
  std::multimap<Target, const Sanction*> by_target_;  // both
};

}  // namespace fogline
