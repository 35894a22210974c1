// Who is an operator: for one connection, or by key across restarts.
#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

Answer op(Server& server, KeyList& kept, Call& call) {
  Client* client = read_client(server, call.words);
  const bool keep = call.words.take("keep");
  if (const auto done = call.words.finish(); !done) return failure(done);
  server.connections.set_operator(*client, true);
  const std::string& name = client->player->pilot.name;
  if (!keep) return name + " is an operator";
  const auto saved = kept.change([&](const KeyList::Entry& entry) { return entry.key == client->key; },
                                 KeyList::Entry{client->key, name});
  if (!saved) return fail("{} is an operator only until they disconnect: {}", name, saved.error());
  return fmt::format("{} is an operator, now and whenever they join with the key {}", name,
                     client->key.text());
}

// A kept operator who is not here goes by their fingerprint, or by the name that they had.
Result<KeyList::Entry> find_kept(const KeyList& kept, const std::string& who) {
  std::vector<KeyList::Entry> found = kept.entries();
  std::erase_if(found, [wanted = lower_case(who)](const KeyList::Entry& entry) {
    return entry.key.text() != wanted && lower_case(entry.label) != wanted;
  });
  if (found.empty()) return fail("there is no player or kept operator '{}'", printable(who, 40));
  if (std::ranges::count(found, found[0].key, &KeyList::Entry::key) == std::ssize(found)) return found[0];
  return fail("several kept operators had that name; give a fingerprint from 'ops'");
}

Answer deop(Server& server, KeyList& kept, Call& call) {
  const std::array who{call.words.word("the player")};
  if (const auto done = call.words.finish(); !done) return failure(done);
  const Result<> loaded = kept.load();
  Arguments words(who);
  Client* named = read_client(server, words);
  // Anyone can take a name, so a stranger who has an absent operator's must not shield them.
  const bool means_player = named != nullptr && (named->player->is_operator() || !find_kept(kept, who[0]));
  const auto entry =
      means_player ? KeyList::Entry{named->key, named->player->pilot.name} : find_kept(kept, who[0]);
  if (!entry) return loaded ? failure(entry) : failure(loaded);

  const bool was_kept = kept.contains(entry->key);
  for (Client* client : server.connections.players()) {
    if (client == named || (was_kept && client->key == entry->key))
      server.connections.set_operator(*client, false);
  }
  if (was_kept) {
    const auto saved = kept.change([&](const KeyList::Entry& other) { return other.key == entry->key; });
    if (!saved) return fail("{} will be an operator again on joining: {}", entry->label, saved.error());
  }
  return entry->label + " is no longer an operator";
}

Answer list(const Server& server, KeyList& kept) {
  if (const auto loaded = kept.load(); !loaded) return failure(loaded);
  std::vector<std::string> lines{fmt::format("{} kept", kept.entries().size())};
  for (const auto& entry : kept.entries())
    lines.push_back(fmt::format("{} {}", entry.key.text(), entry.label));
  for (Client* client : server.connections.players()) {
    if (client->player->is_operator() && !kept.contains(client->key))
      lines.push_back(
          fmt::format("{} {}, until they disconnect", client->key.text(), client->player->pilot.name));
  }
  return joined(lines, "\n");
}

}  // namespace

void add_operator_commands(Server& server, KeyList& kept) {
  server.connections.is_kept_operator = [&kept](const Fingerprint& key) { return kept.contains(key); };
  Console& console = server.console;
  console.add({"op", "PLAYER [keep]",
               "Make a player an operator until they disconnect, or with 'keep' for good.", Access::console,
               [&](Call& call) { return op(server, kept, call); }, pilot_names(server)});
  console.add({"deop", "PLAYER | FINGERPRINT", "Take operator rights away, kept ones too.", Access::console,
               [&](Call& call) { return deop(server, kept, call); }, pilot_names(server)});
  console.add({"ops", "", "Read the file of kept operators again, and list all operators.", Access::console,
               [&](Call& call) { return call.words.finish().and_then([&] { return list(server, kept); }); }});
}

}  // namespace fogline
