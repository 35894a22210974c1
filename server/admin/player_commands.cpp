#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::size_t max_chat_bytes = 300;

Answer kick(Server& server, Call& call) {
  Client* client = read_client(server, call.words);
  const std::string reason = printable(joined(call.words.rest()), max_chat_bytes);
  return call.words.finish().map([&] {
    client->trouble =
        fmt::format("you were kicked by {}{}{}", call.caller.player ? call.caller.name : "the admin",
                    reason.empty() ? "" : ": ", reason);
    return "kicked " + client->player->pilot.name;
  });
}

Answer say(Server& server, Call& call) {
  const std::string words(trimmed(printable(joined(call.words.rest()))));
  if (words.empty()) return fail("the message is missing");
  if (words.size() > max_chat_bytes) return fail("a message may be at most {} bytes long", max_chat_bytes);
  const Notice notice{Notice::Topic::chat,
                      fmt::format("{}: {}", call.caller.player ? call.caller.name : "console", words)};
  if (!call.caller.player) {
    server.connections.broadcast(notice);
  } else if (!server.connections.client_of(*call.caller.player)
                  ->player->limits.chat.take(server.world.time_s())) {
    return fail("you are chatting too fast; wait a moment");
  } else if (!server.connections.announce(notice)) {
    return fail("the chat is too busy; wait a moment");
  }
  server.connections.transport().log("chat from " + notice.text);
  return {};
}

}  // namespace

void add_player_commands(Server& server) {
  Console& console = server.console;
  console.add({"kick", "PLAYER [REASON]", "Disconnect a player.", Access::op,
               [&server](Call& call) { return kick(server, call); }, pilot_names(server)});
  console.add({"say", "WORDS", "Say something to everyone.", Access::anyone,
               [&server](Call& call) { return say(server, call); }});
}

}  // namespace fogline
