#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

std::string speaker(const Caller& caller) {
  return caller.player ? caller.name : "console";
}

Answer kick(Server& server, Call& call) {
  Client* client = read_client(server, call.words);
  const std::string reason = printable(joined(call.words.rest()), max_chat_bytes);
  return call.words.finish().map([&] {
    const std::string& name = client->player->pilot.name;
    client->dismissal = {Cause::kicked, fmt::format("you were kicked by {}{}{}",
                                                    call.caller.player ? call.caller.name : "the admin",
                                                    reason.empty() ? "" : ": ", reason)};
    server.connections.keep_out(*client);
    server.connections.report({PlayerEvent::Type::kick, name, client->key, call.caller.name, reason});
    return "kicked " + name;
  });
}

Answer say(Server& server, Call& call) {
  auto words = read_chat(server, call);
  if (!words) return words;
  const Notice notice{Notice::Topic::chat, fmt::format("{}: {}", speaker(call.caller), *words)};
  if (!call.caller.player) {
    server.connections.broadcast(notice);
  } else if (!server.connections.announce(notice)) {
    return fail("the chat is too busy; wait a moment");
  }
  server.connections.transport().log("chat from " + notice.text);
  return {};
}

// It is private, so it is not logged.
Answer tell(Server& server, Call& call) {
  const Client* listener = read_client(server, call.words);
  if (listener == nullptr) return failure(call.words.finish());
  return read_chat(server, call).map([&](const std::string& words) {
    server.connections.send(*listener, Notice{Notice::Topic::chat, fmt::format("{}, to you alone: {}",
                                                                               speaker(call.caller), words)});
    return fmt::format("to {} alone: {}", listener->player->pilot.name, words);
  });
}

}  // namespace

Result<std::string> read_chat(Server& server, Call& call) {
  std::string words(trimmed(printable(joined(call.words.rest()))));
  if (words.empty()) return fail("the message is missing");
  if (words.size() > max_chat_bytes) return fail("a message may be at most {} bytes long", max_chat_bytes);
  if (!call.caller.player) return words;
  const Client& client = *server.connections.client_of(*call.caller.player);
  if (const std::string muted = server.connections.mute_message(client); !muted.empty())
    return fail("{}", muted);
  if (!client.player->limits.chat.take(server.world.time_s()))
    return fail("you are chatting too fast; wait a moment");
  return words;
}

void add_player_commands(Server& server) {
  Console& console = server.console;
  console.add({"kick", "PLAYER [REASON]", "Disconnect a player, and keep them out for a minute.", Access::op,
               [&server](Call& call) { return kick(server, call); }, pilot_names(server)});
  console.add({"say", "WORDS", "Say something to everyone.", Access::anyone,
               [&server](Call& call) { return say(server, call); }});
  console.add({"tell", "PLAYER WORDS", "Say something to one player.", Access::anyone,
               [&server](Call& call) { return tell(server, call); }, pilot_names(server)});
}

}  // namespace fogline
