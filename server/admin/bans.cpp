#include "server/admin/bans.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/base/lines.hpp"
#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

using Target = Bans::Target;

// Format 2 adds keys, so a file of format 1 needs only its heading changed.
constexpr std::string_view first_heading =
    "# Fogline's bans, format 1: one IPv4 address a line, and // starts a comment.";
constexpr std::string_view heading =
    "# Fogline's bans, format 2: an IPv4 address, a key's fingerprint or both on each line. // starts a "
    "comment.\n";

Result<Target> parse_target(std::string_view word) {
  if (const auto key = Fingerprint::parse(word)) return *key;
  return Address::parse(word).map([](Address address) { return Target(address); });
}

std::string text_of(const Target& target) {
  return std::visit([](const auto& either) { return either.text(); }, target);
}

// None for a blank line or a comment.
Result<std::vector<Target>> targets_on(std::string_view line) {
  // No address holds either mark, so here both start a comment wherever they stand.
  const auto statements = parse_statements(line.substr(0, std::min(line.find('#'), line.find("//"))));
  if (!statements) return failure(statements);
  if (statements->size() > 1) return fail("a line holds one ban");
  std::vector<Target> targets;
  for (const std::string& word : statements->empty() ? Words{} : statements->front().words) {
    const auto target = parse_target(word);
    if (!target) return failure(target);
    targets.push_back(*target);
  }
  if (targets.size() > 2 || (targets.size() == 2 && targets[0].index() == targets[1].index()))
    return fail("a line holds one ban");
  return targets;
}

bool is_about(std::string_view line, const Target& target) {
  return std::ranges::count(*targets_on(line), target) > 0;
}

std::vector<std::string> lines_of(const std::map<Target, std::string>& bans) {
  std::vector<std::string> lines;
  std::set<std::string_view> listed;
  for (const auto& [target, line] : bans) {
    if (listed.insert(line).second) lines.push_back(line);
  }
  return lines;
}

}  // namespace

Bans::Bans(Server& server, std::filesystem::path file) : server_(server), file_(std::move(file)) {
  server.connections.is_banned = [this](const PeerInfo& peer) {
    return holds(peer.address) || holds(peer.key);
  };
  server.console.add({"ban", "PLAYER | ADDRESS | FINGERPRINT",
                      "Disconnect an address, a key or a player's both, and keep them out across restarts.",
                      Access::console, [this](Call& call) { return ban(call); }, pilot_names(server)});
  server.console.add({"unban", "ADDRESS | FINGERPRINT", "Lift a ban, on both if it has both.",
                      Access::console, [this](Call& call) { return unban(call); }});
  server.console.add({"bans", "", "Read the ban file again, and list it.", Access::console,
                      [this](Call& call) { return call.words.finish().and_then([&] { return list(); }); }});
}

Result<> Bans::load() {
  std::map<Target, std::string> banned;
  lines_.clear();
  const Result<> read = read_lines(file_, heading, [&](const std::string& line) {
    lines_.push_back(line);
    return targets_on(line).map([&](const std::vector<Target>& targets) {
      for (const Target& target : targets) banned.emplace(target, printable(trimmed(line_content(line))));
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
Result<> Bans::save(std::optional<Target> lifted) {
  if (auto loaded = load(); !loaded) return loaded;
  if (unsaved_.empty() && !lifted) return {};
  std::string text;
  for (const std::string& line : lines_) {
    if (!lifted || !is_about(line, *lifted)) text += line_content(line) == first_heading ? heading : line;
  }
  end_last_line(text);
  for (const std::string& line : lines_of(unsaved_)) text += line + "\n";
  return replace_file(file_, text).and_then([&] { return load(); });
}

Answer Bans::ban(Call& call) {
  const std::array who{call.words.word("the player or address")};
  if (const auto done = call.words.finish(); !done) return failure(done);
  auto target = parse_target(who[0]);
  Arguments arguments(target ? Words{} : who);
  const Client* player = target ? nullptr : read_client(server_, arguments);
  if (const auto found = arguments.finish(); !found) return fail("{}, and {}", target.error(), found.error());
  if (player != nullptr) {
    target = player->address;
    const std::string line =
        fmt::format("{} {} // {}", player->address.text(), player->key.text(), player->player->pilot.name);
    unsaved_.insert({{player->address, line}, {player->key, line}});
  } else {
    unsaved_.emplace(*target, text_of(*target));
  }
  for (Client* client : server_.connections.players()) {
    if (server_.connections.is_kept_out(*client)) client->trouble = banned_message;
  }
  const Result<> saved = save();
  if (saved) return "banned " + text_of(*target);
  return fmt::format("banned {} until the server stops, but the ban is not saved: {}", text_of(*target),
                     saved.error());
}

Answer Bans::unban(Call& call) {
  const auto target = parse_target(call.words.word("the address"));
  if (!target) call.words.refuse(target.error());
  if (const auto done = call.words.finish(); !done) return failure(done);
  const Result<> loaded = load();
  const bool was_unsaved =
      std::erase_if(unsaved_, [&](const auto& entry) { return is_about(entry.second, *target); }) > 0;
  if (saved_.contains(*target)) {
    if (const auto saved = save(*target); !saved) return failure(saved);
  } else if (!was_unsaved) {
    if (!loaded) return failure(loaded);
    return fail("{} is not banned; 'bans' lists those that are", text_of(*target));
  }
  return "unbanned " + text_of(*target);
}

Answer Bans::list() {
  if (const auto loaded = load(); !loaded) return failure(loaded);
  const Result<> saved = save();
  std::vector<std::string> lines = lines_of(saved_);
  lines.insert(lines.begin(), fmt::format("{} banned, in {}", lines.size(), file_.string()));
  const std::vector<std::string> unsaved = lines_of(unsaved_);
  if (!saved) lines.push_back(fmt::format("{} banned but not saved: {}", unsaved.size(), saved.error()));
  lines.insert(lines.end(), unsaved.begin(), unsaved.end());
  return joined(lines, "\n");
}

}  // namespace fogline
