#include "server/admin/moderation.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

using Type = PlayerEvent::Type;

constexpr std::chrono::days operators_longest_ban(1);
constexpr std::string_view line_format =
    "an IPv4 address or range, a key's fingerprint or both on each line, and then maybe 'until TIME' and "
    "'reason \"TEXT\"'. // starts a comment.";

// Whom a command is about.
struct Subject {
  std::vector<Target> targets;
  Client* client = nullptr;  // if a player was named

  std::string name() const { return client != nullptr ? client->player->pilot.name : text_of(targets[0]); }
  std::optional<Fingerprint> key() const {
    return client != nullptr ? std::optional(client->key) : std::nullopt;
  }
};

// Operators are never shown an address, and may name only players.
Result<Subject> read_subject(const Server& server, Call& call) {
  if (call.words.left() == 0) return fail("the player is missing");
  const std::array who{call.words.word("the player")};
  const bool is_console = call.caller.access == Access::console;
  const auto target = parse_target(who[0]);
  if (target && !is_console) return fail("only the server's console may name an address or a key");
  if (target) return Subject{{*target}};
  Arguments words(who);
  Client* client = read_client(server, words);
  if (const auto found = words.finish(); !found)
    return is_console ? fail("{}, and {}", target.error(), found.error()) : failure(found);
  return Subject{{AddressRange{client->address}, client->key}, client};
}

struct Order {
  Subject subject;
  std::optional<std::chrono::seconds> duration{};
  std::string reason{};
};

// Reads WHO [DURATION] [REASON].
Result<Order> read_order(const Server& server, Call& call) {
  const auto subject = read_subject(server, call);
  if (!subject) return failure(subject);
  if (call.caller.access != Access::console && subject->client->player->is_operator())
    return fail("only the server's console may do that to an operator");
  Order order{*subject};
  Words rest = call.words.rest();
  // A slip such as `10` or `1.5h` must not pass for the reason of a ban that never ends.
  if (!rest.empty() && rest[0].find_first_of("+-.0123456789") == 0) {
    const auto duration = parse_duration(rest[0]);
    if (!duration) return failure(duration);
    order.duration = *duration;
    rest = rest.subspan(1);
  }
  order.reason = trimmed(printable(joined(rest), max_chat_bytes));
  return order;
}

// Saving waits for the disk, so an operator's further commands are spaced out as after a long reply.
void charge_for_saving(const Server& server, const Caller& caller) {
  constexpr double as_bytes = 8000;
  if (caller.player) server.connections.client_of(*caller.player)->player->limits.replies.charge(as_bytes);
}

// A remark for the reply, if another sanction outlasts this one.
std::string note_on_longer(const SanctionList& list, const Sanction& sanction, std::string_view noun,
                           const Caller& caller) {
  for (const Target& target : sanction.targets) {
    for (const Sanction* other : list.covering(target)) {
      if (other->end() <= sanction.end()) continue;
      return fmt::format("; a longer {} still holds{}", noun,
                         caller.access == Access::console ? ": " + other->line : "");
    }
  }
  return {};
}

// Returns what follows the name in the reply.
std::string impose(Server& server, SanctionList& list, Type type, const Order& order, const Caller& caller) {
  Sanction sanction{.targets = order.subject.targets, .reason = order.reason};
  if (order.duration) sanction.until = list.now() + *order.duration;
  sanction.by_operator = type == Type::ban && caller.access != Access::console;
  sanction.write_line(order.subject.client != nullptr ? order.subject.name() : "");
  const Result<> saved = list.add(sanction);
  charge_for_saving(server, caller);
  server.connections.report({type, order.subject.name(), order.subject.key(), caller.name, order.reason,
                             order.duration.value_or(std::chrono::seconds(0)).count()});
  std::string how_long = order.duration ? " for " + duration_text(*order.duration) : "";
  const std::string_view noun = type == Type::ban ? "ban" : "mute";
  announce_act(
      server, caller,
      fmt::format("{} {}{}", type == Type::ban ? "banned" : "muted", order.subject.name(), how_long));
  // Another's mute on the address spares a player who was already there.
  if (type == Type::mute) sanction.targets = {order.subject.targets.back()};
  const std::string longer = note_on_longer(list, sanction, noun, caller);
  if (saved) return how_long + longer;
  return fmt::format("{}{} until the server stops, but the {} is not saved: {}{}", how_long,
                     how_long.empty() ? "" : " or", noun, saved.error(), longer);
}

// Why there was nothing to lift.
tl::unexpected<std::string> not_listed(const SanctionList& list, const Target& target, std::string_view state,
                                       std::string_view command) {
  if (const auto wider = list.covering(target); !wider.empty()) {
    return fail("{} is not {} by itself; name the range in this line: {}", text_of(target), state,
                wider[0]->line);
  }
  return fail("{} is not {}; '{}' lists those that are", text_of(target), state, command);
}

bool matches(const Client& client, const Target& target) {
  const auto* range = std::get_if<AddressRange>(&target);
  return range != nullptr ? range->contains(client.address) : std::get<Fingerprint>(target) == client.key;
}

// By key, since a mute is lifted by key, and one person may be connected twice.
bool is_operators_key(const Server& server, const Fingerprint& key) {
  return std::ranges::any_of(server.connections.players(), [&](const Client* client) {
    return client->key == key && client->player->is_operator();
  });
}

}  // namespace

Bans::Bans(Server& server, SanctionFile file)
    : server_(server), list_(std::move(file), fmt::format("# Fogline's bans, format 2: {}", line_format)) {
  server.connections.ban_message = [this](const Client& client) {
    const bool is_operator =
        client.player ? client.player->is_operator() : server_.connections.is_kept_operator(client.key);
    const Sanction* ban = list_.find(client.key, client.address, is_operator);
    return ban != nullptr ? std::string(banned_message) + list_.terms(*ban) : "";
  };
  server.console.add({"ban", "PLAYER | ADDRESS[/BITS] | FINGERPRINT [DURATION] [REASON]",
                      "Keep someone out, across restarts. An operator may ban a player for up to a day.",
                      Access::op, [this](Call& call) { return ban(call); }, pilot_names(server)});
  server.console.add({"unban", "ADDRESS[/BITS] | FINGERPRINT", "Lift a ban, on both if it has both.",
                      Access::console, [this](Call& call) { return unban(call); }});
  server.console.add(
      {"bans", "", "Read the ban file again, and list it.", Access::console, [this](Call& call) {
         Answer listing = call.words.finish().and_then([&] { return list_.listing("banned"); });
         throw_out_banned();
         return listing;
       }});
}

Result<> Bans::load() {
  Result<> loaded = list_.load();
  throw_out_banned();
  return loaded;
}

Answer Bans::ban(Call& call) {
  auto order = read_order(server_, call);
  if (!order) return failure(order);
  const bool is_console = call.caller.access == Access::console;
  if (!is_console && !order->duration) order->duration = operators_longest_ban;
  if (!is_console && *order->duration > operators_longest_ban)
    return fail("an operator may ban for at most {}", duration_text(operators_longest_ban));
  const std::string terms = impose(server_, list_, Type::ban, *order, call.caller);
  throw_out_banned(is_console ? order->subject.targets : std::vector<Target>{});
  return "banned " + (is_console ? text_of(order->subject.targets[0]) : order->subject.name()) + terms;
}

Answer Bans::unban(Call& call) {
  const auto target = parse_target(call.words.word("the address"));
  if (!target) call.words.refuse(target.error());
  const auto lifted = call.words.finish().and_then([&] { return list_.lift(*target); });
  if (!lifted) return failure(lifted);
  if (lifted->empty()) return not_listed(list_, *target, "banned", "bans");
  const std::string name = text_of(*target);
  server_.connections.report({Type::unban, name, {}, call.caller.name});

  std::string details;
  std::set<std::string> remaining;
  for (const Sanction& ban : *lifted) {
    if (ban.line != name || lifted->size() > 1) details += "\nlifted: " + ban.line;
    for (const Target& freed : ban.targets) {
      for (const Sanction* other : list_.covering(freed)) remaining.insert(other->line);
    }
  }
  for (const std::string& line : remaining) details += "\nstill banned: " + line;
  if (remaining.empty()) return "unbanned " + name + details;
  return fmt::format("lifted a ban on {}, but another still holds{}", name, details);
}

void Bans::throw_out_banned(const std::vector<Target>& named) const {
  for (Client* client : server_.connections.players()) {
    const auto is_meant = [&](const Target& target) { return matches(*client, target); };
    if (client->player->is_operator() && std::ranges::none_of(named, is_meant)) continue;
    if (auto ban = server_.connections.ban_on(*client)) client->dismissal = std::move(ban);
  }
}

Mutes::Mutes(Server& server, SanctionFile file)
    : server_(server), list_(std::move(file), fmt::format("# Fogline's mutes, format 1: {}", line_format)) {
  server.connections.mute_message = [this](const Client& client) {
    const Sanction* mute = mute_on(client);
    return mute != nullptr ? "you are muted" + list_.terms(*mute) : "";
  };
  server.console.add({"mute", "PLAYER [DURATION] [REASON]",
                      "Stop a player from chatting and calling votes, across restarts.", Access::op,
                      [this](Call& call) { return mute(call); }, pilot_names(server)});
  server.console.add({"unmute", "PLAYER",
                      "Lift a mute. The console may also name an address or a fingerprint.", Access::op,
                      [this](Call& call) { return unmute(call); }, pilot_names(server)});
  server.console.add(
      {"mutes", "", "Read the file of mutes again, and list it.", Access::console,
       [this](Call& call) { return call.words.finish().and_then([&] { return list_.listing("muted"); }); }});
}

const Sanction* Mutes::mute_on(const Client& client) const {
  const bool key_only = bystanders_.contains(client.key) || client.player->is_operator();
  return list_.find(client.key, key_only ? std::nullopt : std::optional(client.address));
}

Answer Mutes::mute(Call& call) {
  const auto order = read_order(server_, call);
  if (!order) return failure(order);
  const Client* named = order->subject.client;
  std::vector<const Client*> unmuted;
  for (const Client* client : server_.connections.players()) {
    if (mute_on(*client) != nullptr) continue;
    unmuted.push_back(client);
    if (named == nullptr) bystanders_.erase(client->key);  // the address itself is meant
    if (named != nullptr && client->address == named->address && client->key != named->key)
      bystanders_.insert(client->key);
  }
  const std::string terms = impose(server_, list_, Type::mute, *order, call.caller);
  for (const Client* client : unmuted) {
    if (std::string text = server_.connections.mute_message(*client); !text.empty())
      server_.connections.send(*client, Notice{.text = std::move(text)});
  }
  return "muted " + order->subject.name() + terms;
}

Answer Mutes::unmute(Call& call) {
  const auto subject = read_subject(server_, call);
  if (!subject) return failure(subject);
  if (const auto done = call.words.finish(); !done) return failure(done);
  const Client* client = subject->client;
  if (call.caller.access != Access::console && is_operators_key(server_, client->key))
    return fail("only the server's console may do that to an operator");
  // For a player, their own key comes first: others at their address may have been muted for themselves.
  const auto lifted = list_.lift(subject->targets.back());
  charge_for_saving(server_, call.caller);
  if (!lifted) return failure(lifted);
  const bool spared =
      client != nullptr && mute_on(*client) != nullptr && bystanders_.insert(client->key).second;
  if (lifted->empty() && client == nullptr) return not_listed(list_, subject->targets[0], "muted", "mutes");
  if (lifted->empty() && !spared) return fail("{} is not muted", subject->name());
  server_.connections.report({Type::unmute, subject->name(), subject->key(), call.caller.name});
  if (client != nullptr) server_.connections.send(*client, Notice{.text = "you are no longer muted"});
  return "unmuted " + subject->name();
}

}  // namespace fogline
