#include "server/admin/bans.hpp"

#include <algorithm>
#include <array>

#include "common/base/lines.hpp"
#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::string_view heading =
    "# Fogline's bans, format 1: one IPv4 address a line, and // starts a comment.\n";

// Nothing for a blank line or a comment.
Result<std::optional<Address>> address_on(std::string_view line) {
  // No address holds either mark, so here both start a comment wherever they stand.
  const auto statements = parse_statements(line.substr(0, std::min(line.find('#'), line.find("//"))));
  if (!statements) return failure(statements);
  if (statements->empty()) return std::nullopt;
  if (statements->size() > 1) return fail("a line holds one address");
  return Address::parse(joined(statements->front().words));
}

}  // namespace

Bans::Bans(Server& server, std::filesystem::path file) : server_(server), file_(std::move(file)) {
  server.connections.is_banned = [this](Address address) {
    return saved_.contains(address) || unsaved_.contains(address);
  };
  server.console.add({"ban", "PLAYER | ADDRESS", "Disconnect an address, and keep it out across restarts.",
                      Access::console, [this](Call& call) { return ban(call); }, pilot_names(server)});
  server.console.add(
      {"unban", "ADDRESS", "Lift a ban.", Access::console, [this](Call& call) { return unban(call); }});
  server.console.add({"bans", "", "Read the ban file again, and list it.", Access::console,
                      [this](Call& call) { return call.words.finish().and_then([&] { return list(); }); }});
}

Result<> Bans::load() {
  std::map<Address, std::string> banned;
  lines_.clear();
  const Result<> read = read_lines(file_, heading, [&](const std::string& line) {
    lines_.push_back(line);
    return address_on(line).map([&](std::optional<Address> address) {
      if (address) banned.emplace(*address, printable(trimmed(line_content(line))));
    });
  });
  // Damage lifts no ban that is already in force.
  if (!read) banned.merge(saved_);
  saved_ = std::move(banned);
  std::erase_if(unsaved_, [&](const auto& entry) { return read && saved_.contains(entry.first); });
  return read;
}

// Adds every unsaved ban to the file. It is read afresh, since an admin or another server may have changed
// it.
Result<> Bans::save(std::optional<Address> lifted) {
  if (auto loaded = load(); !loaded) return loaded;
  if (unsaved_.empty() && !lifted) return {};
  std::string text;
  for (const std::string& line : lines_) {
    if (!lifted || *address_on(line) != lifted) text += line;
  }
  end_last_line(text);
  for (const auto& entry : unsaved_) text += entry.second + "\n";
  return replace_file(file_, text).and_then([&] { return load(); });
}

Answer Bans::ban(Call& call) {
  const std::array who{call.words.word("the player or address")};
  if (const auto done = call.words.finish(); !done) return failure(done);
  auto address = Address::parse(who[0]);
  std::string note;
  Arguments arguments(address ? Words{} : who);
  if (const Client* client = address ? nullptr : read_client(server_, arguments)) {
    address = client->address;
    note = " // " + client->player->pilot.name;
  }
  if (const auto found = arguments.finish(); !found)
    return fail("{}, and {}", address.error(), found.error());
  unsaved_.emplace(*address, address->text() + note);
  for (Client* client : server_.connections.players()) {
    if (client->address == *address) client->trouble = banned_message;
  }
  const Result<> saved = save();
  if (saved) return "banned " + address->text();
  return fmt::format("banned {} until the server stops, but the ban is not saved: {}", address->text(),
                     saved.error());
}

Answer Bans::unban(Call& call) {
  const auto address = Address::parse(call.words.word("the address"));
  if (!address) call.words.refuse(address.error());
  if (const auto done = call.words.finish(); !done) return failure(done);
  const Result<> loaded = load();
  if (saved_.contains(*address)) {
    if (const auto saved = save(*address); !saved) return failure(saved);
  } else if (unsaved_.erase(*address) == 0) {
    if (!loaded) return failure(loaded);
    return fail("{} is not banned; 'bans' lists those that are", address->text());
  }
  return "unbanned " + address->text();
}

Answer Bans::list() {
  if (const auto loaded = load(); !loaded) return failure(loaded);
  const Result<> saved = save();
  std::vector<std::string> lines{fmt::format("{} banned, in {}", saved_.size(), file_.string())};
  for (const auto& entry : saved_) lines.push_back(entry.second);
  if (!saved) lines.push_back(fmt::format("{} banned but not saved: {}", unsaved_.size(), saved.error()));
  for (const auto& entry : unsaved_) lines.push_back(entry.second);
  return joined(lines, "\n");
}

}  // namespace fogline
