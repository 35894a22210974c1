#include "server/admin/bans.hpp"

#include <array>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::string_view heading =
    "# Fogline's bans, format 1: one IPv4 address a line, and // starts a comment.\n";

// Nothing for a blank line or a comment.
Result<std::optional<Address>> address_on(std::string_view line) {
  const auto statements = parse_statements(line);
  if (!statements) return failure(statements);
  if (statements->empty()) return std::nullopt;
  if (statements->size() > 1) return fail("a line holds one address");
  return Address::parse(joined(statements->front().words));
}

}  // namespace

Bans::Bans(Server& server, std::filesystem::path file) : server_(server), file_(std::move(file)) {
  server.connections.is_banned = [this](Address address) { return banned_.contains(address); };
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
      if (address) banned.emplace(*address, printable(trimmed(line)));
    });
  });
  // Damage lifts no ban that is already in force.
  if (!read) banned.merge(banned_);
  banned_ = std::move(banned);
  return read;
}

Result<> Bans::store(const std::vector<std::string>& lines) {
  return replace_file(file_, joined(lines, "\n") + "\n").and_then([&] { return load(); });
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
  // The file is read afresh each time, since an admin or another server may have changed it.
  const auto stored = load().and_then([&]() -> Result<> {
    if (banned_.contains(*address)) return {};
    std::vector<std::string> lines = lines_;
    lines.push_back(address->text() + note);
    return store(lines);
  });
  if (!stored) return failure(stored);
  for (Client* client : server_.connections.players()) {
    if (client->address == *address) client->trouble = banned_message;
  }
  return "banned " + address->text();
}

Answer Bans::unban(Call& call) {
  const auto address = Address::parse(call.words.word("the address"));
  if (!address) call.words.refuse(address.error());
  if (const auto ready = call.words.finish().and_then([&] { return load(); }); !ready) return failure(ready);
  if (!banned_.contains(*address))
    return fail("{} is not banned; 'bans' lists those that are", address->text());
  std::vector<std::string> lines = lines_;
  std::erase_if(lines, [&](const std::string& line) { return *address_on(line) == *address; });
  return store(lines).map([&] { return "unbanned " + address->text(); });
}

Answer Bans::list() {
  if (const auto loaded = load(); !loaded) return failure(loaded);
  std::vector<std::string> lines{fmt::format("{} banned, in {}", banned_.size(), file_.string())};
  for (const auto& entry : banned_) lines.push_back(entry.second);
  return joined(lines, "\n");
}

}  // namespace fogline
