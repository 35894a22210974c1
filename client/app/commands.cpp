// The client's own console commands, and the keys that stand for commands.
#include <fmt/chrono.h>

#include <array>
#include <ctime>

#include "client/app/app.hpp"
#include "client/discovery/discovery_commands.hpp"
#include "common/base/text.hpp"
#include "common/base/time.hpp"

namespace fogline {
namespace {

using Focus = Interface::Focus;

constexpr std::array<std::string_view, 2> off_on{"off", "on"};
constexpr std::array<std::string_view, 2> views{"cockpit", "chase"};

// A command whose one argument is one of two words.
ConsoleCommand switch_command(const std::string& name, const std::array<std::string_view, 2>& options,
                              std::string help, std::function<Result<>(bool)> apply) {
  return {name,
          fmt::format("{} | {}", options[1], options[0]),
          std::move(help),
          Access::anyone,
          [=, apply = std::move(apply)](Call& call) {
            const std::size_t chosen = call.words.choice(name, options);
            return call.words.finish().and_then([&] { return apply(chosen == 1); }).map([] { return ""; });
          },
          [=] { return std::vector<std::string>(options.begin(), options.end()); }};
}

Result<> need_operator(const GameClient* client, std::string_view what) {
  if (client != nullptr && client->session().is_operator()) return {};
  return fail("only operators may use {}{}", what, how_to_be_operator);
}

std::string unused_screenshot_name() {
  const std::time_t now = std::time(nullptr);
  const std::string stem = fmt::format("fogline-{:%Y%m%d-%H%M%S}", *std::localtime(&now));
  std::string name = stem + ".png";
  for (int n = 2; std::filesystem::exists(name); ++n) name = fmt::format("{}-{}.png", stem, n);
  return name;
}

}  // namespace

void App::add_commands() {
  for (Setting& setting : settings_of(preferences_)) console_->add(std::move(setting));
  console_->add(switch_command("view", views, "Look from behind the craft, or from inside it.",
                               [this](bool chase) -> Result<> {
                                 view_ = chase ? View::chase : View::cockpit;
                                 return {};
                               }));
  console_->add(
      switch_command("hud", off_on, "Show the instruments, or only the world.", [this](bool on) -> Result<> {
        screen_->interface.hud = on;
        return {};
      }));
  console_->add(switch_command("figures", off_on, "Show the ping, the frame rate and the fog's formula.",
                               [this](bool on) -> Result<> {
                                 screen_->interface.figures = on;
                                 return {};
                               }));
  console_->add(switch_command("netmap", off_on, "Plot all that this client has received. For operators.",
                               [this](bool on) {
                                 return (on ? need_operator(flying(), "the net map") : Result<>()).map([&] {
                                   screen_->interface.net_map = on;
                                 });
                               }));
  console_->add(
      switch_command("fogpanel", off_on, "Show controls for the fog. For operators.", [this](bool on) {
        return (on ? need_operator(flying(), "the fog panel") : Result<>()).map([&] {
          if (on != (screen_->interface.focus() == Focus::fog_panel))
            screen_->interface.toggle(Focus::fog_panel);
        });
      }));
  add_travel_commands();
  add_discovery_commands(*console_, preferences_.master);
  add_capture_commands();
}

void App::add_travel_commands() {
  const auto travel = [this](auto destination_of) {
    return [this, destination_of](Call& call) {
      Destination destination = destination_of(call.words);
      return call.words.finish().map([&] {
        next_destination_ = std::move(destination);
        return "";
      });
    };
  };
  console_->add({"connect", "HOST[:PORT][#FINGERPRINT] [spectate]", "Join a server.", Access::anyone,
                 travel([](Arguments& words) {
                   Destination destination{words.word("the address")};
                   if (destination.address.empty()) words.refuse("the address is missing");
                   destination.spectate = words.take("spectate");
                   return destination;
                 })});
  console_->add({"solo", "", "Start a private game against bots.", Access::anyone,
                 travel([](Arguments&) { return Destination{}; })});
  console_->add({"host", "", "Start a game that others can join.", Access::anyone,
                 travel([this](Arguments&) { return own_game({}, true); })});
  console_->add({"reconnect", "", "Join this server again, as a pilot.", Access::anyone,
                 travel([this](Arguments& words) {
                   if (!connection_) words.refuse("not connected to a server");
                   Destination again = connection_ ? connection_->destination() : Destination{};
                   again.spectate = false;
                   return again;
                 })});
  console_->add({"watch",
                 "FILE",
                 "Play a recording: a file, or the name of one of your own.",
                 Access::anyone,
                 [this](Call& call) {
                   const std::string name =
                       call.words.left() > 1 ? joined(call.words.rest()) : call.words.word("the file");
                   return call.words.finish().and_then([&] { return watch(name); }).map([&] {
                     screen_->interface.set_focus(Focus::flight);
                     return "";
                   });
                 },
                 {},
                 true});
}

Destination App::own_game(std::string setup, bool host) const {
  if (!host) return {.setup = std::move(setup)};
  return {.listen = options_.host,
          .password = options_.destination.address.empty() ? options_.destination.password : "",
          .setup = std::move(setup)};
}

void App::add_capture_commands() {
  console_->add({"screenshot", "[FILE.png]", "Save the next complete frame.", Access::anyone,
                 [this](Call& call) -> Answer {
                   const std::string path =
                       call.words.left() > 0 ? call.words.word("the file") : unused_screenshot_name();
                   if (screenshot_) call.words.refuse("a screenshot is already being taken");
                   if (const auto done = call.words.finish(); !done) return failure(done);
                   screenshot_ = std::make_shared<Screenshot>(path, flying(), steady_seconds());
                   call.pending = [shot = screenshot_] { return shot->answer; };
                   return {};
                 }});
  console_->add({"timedemo", "FRAMES [fly]", "Time frames, unthrottled, while turning once or flying ahead.",
                 Access::anyone, [this](Call& call) -> Answer {
                   const auto frames =
                       static_cast<int>(call.words.integer("the number of frames", 1, 100'000));
                   const bool fly = call.words.take("fly");
                   if (timedemo_) call.words.refuse("a timedemo is already running");
                   if (const auto done = call.words.finish(); !done) return failure(done);
                   SDL_GL_SetSwapInterval(0);
                   timedemo_ = std::make_shared<Timedemo>(frames, fly);
                   call.pending = [demo = timedemo_] { return demo->answer; };
                   return {};
                 }});
}

void App::act(Action action) {
  Interface& interface = screen_->interface;
  GameClient* client = flying();
  if (screening_ && action < Action::console) {
    report_trouble(screening_->act(action, view_));
    return;
  }
  if (client != nullptr && client->is_following() && action == Action::fire)
    client->session().command("follow");
  for (const Tool tool : pressed_tools) {
    if (client != nullptr && action == tool_actions[static_cast<std::size_t>(tool)]) client->press(tool);
  }
  switch (action) {
    case Action::view:
      view_ = view_ == View::chase ? View::cockpit : View::chase;
      break;
    case Action::fog_thinner:
      run_command("fog thinner");
      break;
    case Action::fog_thicker:
      run_command("fog thicker");
      break;
    case Action::fog_toggle:
      run_command("fog toggle");
      break;
    case Action::fog_panel:
      run_command(interface.focus() == Focus::fog_panel ? "fogpanel off" : "fogpanel on");
      break;
    case Action::net_map:
      run_command(interface.net_map ? "netmap off" : "netmap on");
      break;
    case Action::screenshot:
      run_command("screenshot");
      break;
    case Action::chat:
      interface.set_focus(Focus::chat);
      break;
    case Action::team_chat:
      interface.set_focus(Focus::team_chat);
      break;
    case Action::figures:
      interface.figures = !interface.figures;
      break;
    case Action::console:
      interface.toggle(Focus::console);
      break;
    case Action::help:
      interface.help = !interface.help;
      break;
    case Action::fullscreen:
      screen_->window.toggle_fullscreen();
      break;
    case Action::menu:
      interface.escape();
      break;
    default:
      break;
  }
}

}  // namespace fogline
