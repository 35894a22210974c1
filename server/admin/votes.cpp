#include "server/admin/votes.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr double poll_s = 30;
constexpr double between_polls_s = 10;
constexpr std::size_t least_voices_to_kick = 3;

}  // namespace

std::size_t Votes::Poll::count(bool answer) const {
  return std::ranges::count_if(ballots, [&](const auto& ballot) { return ballot.second == answer; });
}

Votes::Voice Votes::voice_of(const Client& client) {
  return {client.address, client.address.is_loopback() ? client.player->pilot.id : -1};
}

Votes::Votes(Server& server, Rotation& rotation) : server_(server), rotation_(rotation) {
  Console& console = server.console;
  console.add(integer_setting("votes", "1 lets the players call votes.", Access::console, enabled_, 0, 1));
  console.add(
      {"vote", "", "Show the vote that is under way.", Access::anyone, [this](Call&) { return standing(); }});
  console.add({"vote yes", "", "Agree.", Access::anyone, [this](Call& call) { return cast(call, true); }});
  console.add({"vote no", "", "Disagree.", Access::anyone, [this](Call& call) { return cast(call, false); }});

  add_motion("next", "", "Call a vote to load the rotation's next entry.",
             [this](Arguments&) -> Result<Motion> {
               if (rotation_.upcoming() == nullptr) return fail("this server has no rotation");
               return Motion{"move on to " + rotation_.upcoming()->text(),
                             [this] { return rotation_.move_on(); }};
             },
             {});
  add_motion(
      "map", "NAME", "Call a vote to change the map.",
      [this](Arguments& words) { return change_to({.map = lower_case(words.word("the map"))}); },
      [&server] { return server.paths.maps.names(); });
  add_motion(
      "mode", "NAME", "Call a vote to change the mode.",
      [this](Arguments& words) { return change_to({.mode = lower_case(words.word("the mode"))}); },
      [&server] { return server.paths.modes.names(); });
  add_motion(
      "kick", "PLAYER", "Call a vote to kick a player.", [this](Arguments& words) { return kick(words); },
      pilot_names(server));
}

void Votes::add_motion(const std::string& name, const std::string& usage, const std::string& help,
                       std::function<Result<Motion>(Arguments&)> read,
                       std::function<std::vector<std::string>()> choices) {
  const auto run = [this, read = std::move(read)](Call& call) -> Answer {
    const auto caller = voter(call.caller);
    if (!caller) return failure(caller);
    const Result<Motion> motion = read(call.words);
    if (const auto done = call.words.finish(); !done) return failure(done);
    return motion ? open(**caller, *motion) : failure(motion);
  };
  server_.console.add({"vote " + name, usage, help, Access::anyone, run, std::move(choices)});
}

Result<Votes::Motion> Votes::change_to(const MatchSetup& setup) {
  if (setup == MatchSetup{}) return fail("the name is missing");
  return rotation_.check(setup).map(
      [&] { return Motion{"play " + setup.text(), [this, setup] { return rotation_.load(setup); }}; });
}

Result<Votes::Motion> Votes::kick(Arguments& words) {
  const Client* target = read_client(server_, words);
  if (target == nullptr) return failure(words.finish());
  if (target->player->is_operator()) return fail("an operator cannot be kicked by a vote");
  const std::string& name = target->player->pilot.name;
  // By key, so that leaving, or coming back under another name, is no escape.
  const auto carry_out = [&connections = server_.connections, peer = PeerInfo(*target), name]() -> Result<> {
    connections.keep_out(peer);
    connections.report({PlayerEvent::Type::kick, name, peer.key, "a vote"});
    const bool is_here = std::ranges::any_of(connections.players(), [&](const Client* client) {
      return client->key == peer.key && client->player->pilot.name == name;
    });
    for (Client* client : connections.players()) {
      // Two games on one machine share a key.
      const bool meant = client->key == peer.key && (!is_here || client->player->pilot.name == name);
      if (meant && !client->player->is_operator())
        client->dismissal = {Cause::kicked, "you were kicked by a vote"};
    }
    return {};
  };
  return Motion{"kick " + name, carry_out, least_voices_to_kick};
}

Result<Client*> Votes::voter(const Caller& caller) const {
  if (enabled_ == 0) return fail("this server has turned votes off");
  if (!caller.player) return fail("only players vote");
  if (server_.world.pilot(*caller.player) == nullptr) return fail("spectators do not vote");
  return server_.connections.client_of(*caller.player);
}

Answer Votes::open(Client& caller, Motion motion) {
  Connections& connections = server_.connections;
  const double now_s = server_.world.time_s();
  if (const std::string muted = connections.mute_message(caller); !muted.empty()) return fail("{}", muted);
  if (poll_) return fail("wait for the {}", standing());
  if (now_s < next_poll_s_) return fail("a vote has just ended; wait {} s", std::ceil(next_poll_s_ - now_s));

  Poll poll{std::move(motion), caller.player->pilot.name, now_s + poll_s, {}};
  for (const Client* client : connections.players()) {
    if (!client->player->pilot.is_spectator) poll.ballots[voice_of(*client)];
  }
  if (poll.ballots.size() < poll.motion.least_voices)
    return fail("that vote needs players at {} or more addresses", poll.motion.least_voices);
  if (!caller.player->limits.votes.take(now_s)) return fail("you may call one vote a minute");
  poll.ballots[voice_of(caller)] = true;
  poll_ = std::move(poll);
  const Notice notice{.text =
                          fmt::format("{} calls a vote to {}: type 'vote yes' or 'vote no' in the console",
                                      poll_->caller, poll_->motion.text)};
  connections.broadcast(notice, caller.player->pilot.id);
  return standing();
}

Answer Votes::cast(Call& call, bool answer) {
  const auto client = call.words.finish().and_then([&] { return voter(call.caller); });
  if (!client) return failure(client);
  if (!poll_) return fail("{}", standing());
  const auto ballot = poll_->ballots.find(voice_of(**client));
  if (ballot == poll_->ballots.end()) return fail("this vote began before you joined");
  if (ballot->second) return fail("you, or someone at your address, have voted already");
  ballot->second = answer;
  return standing();
}

std::string Votes::standing() const {
  if (!poll_) return "no vote is under way; see 'help vote'";
  return fmt::format("vote to {}: {} yes and {} no, {} needed, {:.0f} s left", poll_->motion.text,
                     poll_->count(true), poll_->count(false), poll_->needed(),
                     poll_->ends_s - server_.world.time_s());
}

void Votes::tick() {
  if (!poll_) return;
  const double now_s = server_.world.time_s();
  const bool passed = enabled_ != 0 && poll_->count(true) >= poll_->needed();
  const bool can_pass = poll_->ballots.size() - poll_->count(false) >= poll_->needed();
  if (!passed && can_pass && enabled_ != 0 && now_s < poll_->ends_s) return;

  const Poll poll = *std::exchange(poll_, std::nullopt);
  next_poll_s_ = now_s + between_polls_s;
  const std::string verdict = passed ? "passed" : "failed";
  Connections& connections = server_.connections;
  connections.report({PlayerEvent::Type::vote, poll.motion.text, {}, poll.caller, verdict});
  std::string text = fmt::format("the vote to {} {}, with {} of {} for it", poll.motion.text, verdict,
                                 poll.count(true), poll.ballots.size());
  if (const Result<> done = passed ? poll.motion.carry_out() : Result<>(); !done)
    text += ", but " + done.error();
  connections.broadcast({.text = printable(text, max_text_bytes)});
  connections.transport().log(text);
}

}  // namespace fogline
