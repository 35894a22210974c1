// A mode whose commands call the imports, so that tests can try each from the console.
#include <array>
#include <sstream>
#include <string>

#include "fogline_game.h"

namespace {

struct Workshop {
  const FoglineImports* api;
  std::string reply{};
};

const char* call(void* state, int32_t caller, const char* text) {
  Workshop& mode = *static_cast<Workshop*>(state);
  const FoglineImports& api = *mode.api;
  FoglineServer* server = api.server;
  std::istringstream words(text);
  std::string what;
  int a = 0;
  int b = 0;
  FoglineVec at{};
  words >> what >> a >> b >> at.x >> at.y >> at.z;
  const FoglineEntity entity{static_cast<FoglineKind>(a & 3), at, {1, 2, 3}, 12, b};
  const FoglineWaypoint waypoint{
      "Here", {4, 5, 6}, at, static_cast<FoglineTie>(b & 3), static_cast<int>(at.x)};
  const FoglineZone zone{"Hill", {7, 8, 9}, at, 300, true, 100, static_cast<float>(b)};
  mode.reply = "error: " + std::to_string(caller) + " asked for " + text;
  const auto is = [&](const char* name) {
    if (what == name) mode.reply.clear();
    return what == name;
  };
  if (is("create")) mode.reply = std::to_string(api.create_entity(server, &entity));
  if (is("move")) api.move_entity(server, a, at);
  if (is("attach")) api.attach_entity(server, a, b);
  if (is("remove")) api.remove_entity(server, a);
  if (is("waypoint")) api.set_waypoint(server, a, 0, b < 0 ? nullptr : &waypoint);
  if (is("zone")) api.set_zone(server, a, 0, &zone);
  if (is("hud")) api.set_hud(server, a, "A line\n\x1b[31m");
  if (is("tools")) api.set_tools(server, a, b);
  if (is("order")) api.order(server, a, {static_cast<FoglineVerb>(b & 3), at, 200});
  if (is("steer")) api.steer(server, a, {});
  if (is("use")) api.use_tool(server, a, static_cast<FoglineTool>(b & 7));
  if (is("shield")) api.set_shield(server, a, static_cast<float>(b));
  if (is("exists")) mode.reply = api.get_pilot(server, a, nullptr) ? "yes" : "no";
  if (is("contacts")) mode.reply = std::to_string(api.contacts(server, a, nullptr, b));
  if (is("size")) mode.reply = std::to_string(static_cast<int>(api.setting(server, "size")));
  if (is("end")) api.end_round(server, {"All done", a, 0, 2});
  return mode.reply.c_str();
}

void say(void* state, const std::string& text) {
  const FoglineImports& api = *static_cast<Workshop*>(state)->api;
  api.announce(api.server, FOGLINE_EVERYONE, FOGLINE_MESSAGE, text.c_str());
}

const std::array<FoglineCommand, 2> commands{{{COMMAND, "WHAT NUMBERS", "Call an import.", true, call}, {}}};
const std::array<FoglineSetting, 2> settings{{{"size", "A number.", 5, 1, 9}, {}}};

}  // namespace

const FoglineExports* fogline_game() {
  static const FoglineExports exports{
      .version = FOGLINE_GAME_VERSION,
      .create = [](const FoglineImports* api) -> void* { return new Workshop{api}; },
      .destroy = [](void* state) { delete static_cast<Workshop*>(state); },
      .commands = commands.data(),
      .settings = settings.data(),
      .used = [](void* state, int32_t pilot,
                 FoglineTool tool) { say(state, std::to_string(pilot) + " used " + std::to_string(tool)); },
      .next_round = [](void* state) { say(state, "next round"); }};
  return &exports;
}
