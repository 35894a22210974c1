// fogline: the game.
#include <array>

#include "client/app/app.hpp"
#include "common/base/process.hpp"
#include "common/base/text.hpp"
#include "common/console/flags.hpp"

namespace fogline {
namespace {

Result<glm::ivec2> parse_size(const std::string& text) {
  const std::size_t cross = lower_case(text).find('x');
  if (cross == std::string::npos) return fail("--size takes WIDTHxHEIGHT, such as 1280x720");
  const std::array sides{text.substr(0, cross), text.substr(cross + 1)};
  Arguments words(sides);
  const glm::ivec2 size{words.integer("the width", 16, 16'384), words.integer("the height", 16, 16'384)};
  return words.finish().map([&] { return size; });
}

Result<> play(int argc, char** argv) {
  AppOptions options;
  std::string size = "1280x720";
  std::string bind = "0.0.0.0";
  int port = default_port;
  bool host = false;
  const auto chosen = parse_flags(
      {"fogline",
       "A flight game in which the server enforces the fog. With no flags it starts a dogfight against bots.",
       {{"--connect", "HOST[:PORT][#FINGERPRINT]", "Join a server", &options.destination.address},
        {"--name", "NAME", "Your name, for this run", &options.name},
        {"--password", "PASSWORD", "Of the server that you join or host", &options.destination.password},
        {"--spectate", "", "Follow the pilots, and do not fly", &options.destination.spectate},
        {"--watch", "FILE", "Play a recording", &options.watch},
        {"--host", "", "Let others join your game", &host},
        {"--bind", "ADDRESS", "Host on this address alone, not on all", &bind},
        {"--port", "N", "Host on this UDP port, not on 27700", &port, 1, UINT16_MAX},
        {"--size", "WxH", "The window's size", &size},
        {"--fullscreen", "", "Fill the screen", &options.window.fullscreen},
        {"--offscreen", "", "Draw without a window, for scripts", &options.window.offscreen},
        {"--exec", "COMMANDS", "Run these once joined; may be repeated", &options.exec}}},
      argc, argv);
  if (!chosen || !*chosen) return chosen.map([](const auto&) {});
  if (host && !options.destination.address.empty()) return fail("give --host or --connect, not both");
  if (!options.watch.empty() &&
      (host || options.destination.spectate || !options.destination.address.empty()))
    return fail("--watch needs no server, so give it without --connect, --host or --spectate");
  const auto pixels = parse_size(size);
  if (!pixels) return failure(pixels);
  const auto address = resolve_host(bind);
  if (!address) return failure(address);
  options.window.size = *pixels;
  options.host = {*address, static_cast<std::uint16_t>(port)};
  if (host) options.destination.listen = options.host;
  return App(std::move(options)).run();
}

}  // namespace
}  // namespace fogline

int main(int argc, char** argv) {
  return fogline::run_program([&] { return fogline::play(argc, argv); });
}
