#include <array>
#include <memory>

#include "common/base/text.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr std::size_t max_password_bytes = 200;

// Setting it to what it is already is no change, so that a config can be run again.
Setting before_opening(const Server& server, Setting setting) {
  setting.help += " Before the port opens only.";
  setting.set = [&server, free = setting](Arguments& words) -> Result<> {
    if (!server.is_open()) return free.set(words);
    if (joined(words.rest()) == free.get()) return {};
    return fail(
        "{} can be set only before the port opens, in --config or --exec, so changing it takes a restart",
        free.name);
  };
  return setting;
}

// One of the mode's rules, which the admin may override.
Setting rule_setting(std::string name, std::string help, std::optional<float>& value,
                     std::function<float()> in_force, std::function<float(Arguments&)> read) {
  return {std::move(name),
          std::move(help) + " 'default' leaves it to the mode.",
          Access::op,
          [&value, in_force = std::move(in_force)] { return number_text(value ? *value : in_force()); },
          [&value, read = std::move(read)](Arguments& words) {
            const auto chosen = words.take("default") ? std::nullopt : std::optional(read(words));
            return words.finish().map([&] { value = chosen; });
          },
          false,
          [&value] { return value ? number_text(*value) : "default"; }};
}

void add_rule_settings(Server& server) {
  Settings& settings = server.settings;
  const Game& game = server.game;
  server.console.add(choice_setting("bot_skill", "How well bots aim, dodge and use their tools.", Access::op,
                                    settings.bot_skill, {skills[0].name, skills[1].name, skills[2].name}));
  server.console.add(rule_setting(
      "teams", "1 for two teams, or 0 for each pilot alone.", settings.teams,
      [&game] { return game.rules().teams ? 1.0f : 0.0f; },
      [](Arguments& words) {
        constexpr std::array<std::string_view, 5> spellings{"0", "off", "1", "2", "on"};
        return words.choice("teams", spellings) >= 2 ? 1.0f : 0.0f;
      }));
  server.console.add(rule_setting(
      "score_limit", "The score that wins a round, or 0 for none.", settings.score_limit,
      [&game] { return static_cast<float>(game.rules().score_limit); },
      [](Arguments& words) {
        return static_cast<float>(words.integer("score_limit", 0, Scoreboard::max_score));
      }));
  server.console.add(rule_setting(
      "time_limit", "Minutes in a round, or 0 for no limit.", settings.time_limit,
      [&game] { return game.rules().time_limit_minutes; },
      [](Arguments& words) { return words.number("time_limit", 0, 10'000); }));
}

void add_fog_settings(Server& server) {
  Console& console = server.console;
  const auto republish = [&server] { server.weather.settings_changed(); };
  console.add(
      on_change(number_setting("fog_epsilon", "The fog factor below which nothing is drawn or sent.",
                               Access::op, server.settings.fog_epsilon, min_fog_epsilon, max_fog_epsilon),
                republish));
  console.add(on_change(number_setting("fog_light_scale", "How many times further a light is seen.",
                                       Access::op, server.settings.fog_light_scale, 1, max_light_scale),
                        republish));
  console.add(integer_setting("terrain_culling", "1 withholds what hills hide, as well as what the fog does.",
                              Access::op, server.settings.terrain_culling, 0, 1));
  console.add(on_change(choice_setting("fog_keys", "Who may change the fog with F, G and H.", Access::op,
                                       server.settings.fog_keys, {"all", "ops", "none"}),
                        [&server] {
                          for (const char* command : {"fog toggle", "fog thinner", "fog thicker"}) {
                            server.console.set_access(command, static_cast<Access>(server.settings.fog_keys));
                          }
                        }));
}

void add_house_rules(Server& server) {
  HouseRules& rules = server.connections.rules;
  server.console.add(text_setting("motd", "What each player is told on joining.", Access::console, rules.motd,
                                  max_chat_bytes));
  server.console.add(number_setting("idle_kick", "Minutes until an idle player is dropped; 0 never does.",
                                    Access::console, rules.idle_kick_minutes, 0, 10'000));
  server.console.add(integer_setting("reserved_slots",
                                     "Places within max_clients that only kept operators get.",
                                     Access::console, rules.reserved_slots, 0, most_clients));
}

}  // namespace

Setting password_setting(std::string name, std::string help,
                         std::function<Result<>(const std::string&)> change) {
  const auto current = std::make_shared<std::string>();
  auto set = [name, current, change = std::move(change)](Arguments& words) -> Result<> {
    const std::string password = joined(words.rest());
    if (password.size() > max_password_bytes)
      return fail("{} may be at most {} bytes long", name, max_password_bytes);
    return change(password).map([&] { *current = password; });
  };
  return {std::move(name),
          std::move(help),
          Access::console,
          [current] { return current->empty() ? "" : "*"; },
          std::move(set),
          true,
          [current] { return *current; }};
}

void add_settings(Server& server) {
  Console& console = server.console;
  Settings& settings = server.settings;
  console.add(
      text_setting("hostname", "The server's name.", Access::console, settings.hostname, max_title_bytes));
  console.add(
      before_opening(server, integer_setting("max_clients", "How many people may play at once.",
                                             Access::console, settings.max_clients, 1, most_clients)));
  console.add(before_opening(server, integer_setting("tick_rate", "Ticks a second.", Access::console,
                                                     settings.tick_rate, min_tick_rate, max_tick_rate)));
  console.add(integer_setting("max_per_address", "Connections from one address; loopback is exempt.",
                              Access::console, settings.max_per_address, 1, most_clients));
  console.add(number_setting("pixel_tolerance",
                             "Pixels of error before an entity is sent again; 0 sends every change.",
                             Access::console, settings.pixel_tolerance, 0, 100));
  console.add(integer_setting("load_fog",
                              "1 limits the range of view while the server is overloaded; 0 never does.",
                              Access::console, settings.load_fog, 0, 1));
  console.add(integer_setting("threads",
                              "How many threads serve the players; 0 chooses by the cores and the load.",
                              Access::console, settings.threads, 0, most_threads));
  console.add(integer_setting("max_rate", "Bytes a second to one client.", Access::console, settings.max_rate,
                              4000, 2'000'000));
  console.add(password_setting("password", "What players must know to join. \"\" leaves the server open.",
                               [&server](const std::string& password) -> Result<> {
                                 server.connections.set_password(password);
                                 return {};
                               }));
  console.add(password_setting("op_password",
                               "What 'login' takes to make a player an operator. \"\" turns it off.",
                               [&server](const std::string& password) -> Result<> {
                                 server.connections.set_op_password(password);
                                 return {};
                               }));
  add_house_rules(server);
  add_fog_settings(server);
  add_rule_settings(server);
}

}  // namespace fogline
