// Bans or mutes, kept in a text file with one on each line:
//
//   [ADDRESS[/BITS]] [FINGERPRINT] [until DATE] [reason TEXT] [// a note, such as the player's name]
#pragma once

#include <filesystem>
#include <functional>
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
  std::string line{};  // as it stands in the file

  // Spells `line` from the rest.
  void write_line(std::string_view note);
  bool names(const Target& target) const;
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
  // It takes the place of one with the same targets. An error means only that it is not saved.
  Result<> add(const Sanction& sanction);
  // Lifts all that name the target, and says whether there were any.
  Result<bool> lift(const Target& target);
  // Reads the file again, saves what is unsaved, and lists everything. `state` is such as "banned".
  Result<std::string> listing(std::string_view state);

  // Of those in force on the key or the address, the one that ends last. It holds until the list changes.
  const Sanction* find(std::optional<Fingerprint> key, std::optional<Address> address) const;
  // Such as " for 2h: spam", or nothing for a sanction with no end and no reason.
  std::string terms(const Sanction& sanction) const;
  Date now() const { return file_.now(); }

 private:
  using Filter = std::function<bool(const Sanction&)>;

  bool in_force(const Sanction& sanction) const { return !sanction.until || *sanction.until > now(); }
  Result<> save(const Filter& outdated);
  void index();

  SanctionFile file_;
  std::string heading_;
  std::vector<std::string> lines_;  // as last read, so that an admin's own comments survive a change
  std::vector<Sanction> saved_;
  std::vector<Sanction> unsaved_;
  std::multimap<Target, const Sanction*> by_target_;  // both
};

}  // namespace fogline
