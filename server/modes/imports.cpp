#include "server/modes/imports.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "common/base/text.hpp"

namespace fogline {
namespace {

static_assert(FOGLINE_FULL_HEALTH == full_health && FOGLINE_MAX_SPEED == max_speed_mps &&
              FOGLINE_MAX_TURN == max_turn_dps && FOGLINE_SHOT_SPEED == shot_speed_mps &&
              FOGLINE_WORLD_EDGE == world_edge_m);

static_assert(FOGLINE_ALL_TOOLS == ToolSet::all().bits && FOGLINE_LAMP == static_cast<int>(Tool::lamp) &&
              FOGLINE_FLEE == static_cast<int>(Order::Verb::flee));

const FogField& fog_of(const FoglineServer& server, PilotId pilot) {
  return server.weather.published(pilot)->field;
}

bool is_everyone_or_pilot(const FoglineServer& server, PilotId id) {
  return id == FOGLINE_EVERYONE || server.world.pilot(id) != nullptr;
}

float range_of_view(FoglineServer* server, PilotId pilot) {
  return is_everyone_or_pilot(*server, pilot) ? fog_of(*server, pilot).range_m : 0;
}

float can_see_by_id(FoglineServer* server, PilotId observer_id, PilotId target_id) {
  const Pilot* observer = server->world.pilot(observer_id);
  const Pilot* target = server->world.pilot(target_id);
  return observer != nullptr && target != nullptr ? can_see(*server, *observer, *target) : 0;
}

std::int32_t contacts(FoglineServer* server, PilotId observer_id, FoglineContact* out,
                      std::int32_t capacity) {
  const Pilot* observer = server->world.pilot(observer_id);
  if (observer == nullptr || out == nullptr) return 0;
  const vec3 eye = observer->craft.position_m();
  const float range_m = fog_of(*server, observer_id).range_m;
  std::vector<std::pair<float, PilotId>> near;
  for (const Pilot* target : server->world.pilots()) {
    const vec3 offset = target->craft.position_m() - eye;
    if (target != observer && dot(offset, offset) <= range_m * range_m)
      near.emplace_back(dot(offset, offset), target->id);
  }
  std::ranges::sort(near);
  std::int32_t count = 0;
  for (std::size_t i = 0; i < near.size() && count < capacity; ++i) {
    const Pilot& target = *server->world.pilot(near[i].second);
    const float factor = can_see_over_hills(*server, *observer, target);
    if (factor == 0) continue;
    out[count++] = {target.id, target.team, to_c(target.craft.position_m()),
                    to_c(target.craft.velocity_mps()), factor};
  }
  return count;
}

const char* set_fog(FoglineServer* server, PilotId pilot, const char* change) {
  const auto apply = [&](const std::vector<Statement>& statements) -> Result<std::string> {
    if (!is_everyone_or_pilot(*server, pilot)) return fail("there is no pilot {}", pilot);
    if (statements.size() != 1) return fail("give exactly one change");
    const auto whose = pilot == FOGLINE_EVERYONE ? Weather::Whose{} : pilot;
    return server->weather.change(statements[0].words, whose, Weather::Author::mode);
  };
  const auto result = parse_statements(mode_text(change, max_line_bytes)).and_then(apply);
  if (result) return nullptr;
  server->last_error = result.error();
  return server->last_error.c_str();
}

FoglineRules rules(FoglineServer* server) {
  const Settings& settings = server->settings;
  const FoglineRules& own = server->mode_rules;
  return {settings.teams ? *settings.teams > 0 : own.teams,
          settings.score_limit ? static_cast<int>(*settings.score_limit) : own.score_limit,
          settings.time_limit.value_or(own.time_limit_minutes)};
}

bool get_pilot(FoglineServer* server, PilotId id, FoglinePilot* out) {
  const Pilot* pilot = server->world.pilot(id);
  if (pilot == nullptr || out == nullptr) return pilot != nullptr;
  const vec3 angles = pilot->craft.angles_deg();
  *out = {pilot->name.c_str(),
          pilot->is_bot,
          {pilot->team, pilot->health, pilot->score, pilot->deaths, pilot->armed},
          to_c(pilot->craft.position_m()),
          to_c(pilot->craft.velocity_mps()),
          angles.x,
          angles.y};
  return true;
}

void set_standing(FoglineServer* server, PilotId id, FoglineStanding standing) {
  Pilot* pilot = server->world.pilot(id);
  if (pilot == nullptr) return;
  pilot->score = std::clamp(standing.score, -Scoreboard::max_score, Scoreboard::max_score);
  pilot->deaths = std::clamp(standing.deaths, 0, Scoreboard::max_score);
  pilot->armed = standing.armed;
  server->world.set_team(*pilot, std::clamp(standing.team, 0, 2));
  if (standing.health <= 0) server->world.destroy(*pilot);
  if (pilot->alive()) pilot->health = std::min(standing.health, full_health);
}

void spawn(FoglineServer* server, PilotId id, const FoglineVec* position, float yaw) {
  Pilot* pilot = server->world.pilot(id);
  if (pilot == nullptr) return;
  if (position == nullptr) {
    server->world.spawn(*pilot);
  } else {
    server->world.spawn(*pilot, Craft::placed(server->world.terrain(), from_c(*position), finite(yaw)));
  }
  if (const auto found = server->waiting.find(id); found != server->waiting.end())
    found->second = pilot->placements;
}

void set_shield(FoglineServer* server, PilotId id, float seconds) {
  if (Pilot* pilot = server->world.pilot(id))
    server->world.set_shield(*pilot, std::clamp(finite(seconds), 0.0f, 1e5f));
}

float shield_left(FoglineServer* server, PilotId id) {
  const Pilot* pilot = server->world.pilot(id);
  return pilot != nullptr ? server->world.shield_left_s(*pilot) : 0;
}

Pilot* bot_of(const FoglineServer& server, PilotId id) {
  Pilot* pilot = server.world.pilot(id);
  return pilot != nullptr && pilot->is_bot ? pilot : nullptr;
}

void steer(FoglineServer* server, PilotId id, FoglineControls stick) {
  Pilot* bot = bot_of(*server, id);
  if (bot == nullptr) return;
  server->squadron.dismiss(id);
  bot->controls = {control_axis(stick.forward),
                   control_axis(stick.right),
                   control_axis(stick.up),
                   control_axis(stick.yaw),
                   control_axis(stick.pitch),
                   stick.fire,
                   false,
                   bot->controls.presses};
}

void use_tool(FoglineServer* server, PilotId id, FoglineTool which) {
  Pilot* bot = bot_of(*server, id);
  if (bot == nullptr) return;
  bot->controls.fire |= which == FOGLINE_GUN;
  bot->controls.boost |= which == FOGLINE_BOOST;
  for (const Tool tool : pressed_tools) {
    if (static_cast<int>(tool) == which) bot->controls.press(tool);
  }
}

void order(FoglineServer* server, PilotId id, FoglineOrder given) {
  if (bot_of(*server, id) == nullptr || static_cast<unsigned>(given.verb) > FOGLINE_FLEE) return;
  server->squadron.give(
      id, {static_cast<Order::Verb>(given.verb), glm::clamp(from_c(given.place), -world_edge_m, world_edge_m),
           std::clamp(finite(given.radius), 0.0f, world_size_m), given.tag});
}

void set_tools(FoglineServer* server, PilotId id, std::uint32_t tools) {
  if (Pilot* pilot = server->world.pilot(id))
    pilot->tools = {static_cast<std::uint8_t>(tools & FOGLINE_ALL_TOOLS)};
}

}  // namespace

float can_see(const FoglineServer& server, const Pilot& observer, const Pilot& target) {
  if (!target.alive()) return 0;
  return server.world.senses().factor(observer.id, observer.craft.position_m(),
                                      server.world.entities().bodies()[*target.entity]);
}

float can_see_over_hills(const FoglineServer& server, const Pilot& observer, const Pilot& target) {
  const float factor = can_see(server, observer, target);
  return factor > 0 && !server.world.terrain().blocks(observer.craft.position_m(), target.craft.position_m())
             ? factor
             : 0;
}

std::string mode_text(const char* text, std::size_t max_bytes) {
  return printable(text != nullptr ? text : "", max_bytes);
}

Tick tick_after(const FoglineServer& server, float seconds) {
  return server.world.tick() +
         std::lround(std::clamp(finite(seconds), 0.0f, 1e7f) / server.settings.tick_s());
}

FoglineImports imports_of(FoglineServer& server) {
  FoglineImports imports{
      .server = &server,
      .range_of_view = range_of_view,
      .can_see = can_see_by_id,
      .contacts = contacts,
      .fog_between =
          [](FoglineServer* s, PilotId pilot, FoglineVec from, FoglineVec to) {
            return is_everyone_or_pilot(*s, pilot) ? fog_of(*s, pilot).factor(from_c(from), from_c(to)) : 0;
          },
      .set_fog = set_fog,
      .surface = [](FoglineServer* s, float x,
                    float z) { return s->world.terrain().surface(finite(x), finite(z)); },
      .home = [](FoglineServer* s) { return to_c(s->world.home()); },
      .rules = rules,
      .random = [](FoglineServer* s) { return static_cast<std::uint32_t>(s->random.next()); },
      .get_pilot = get_pilot,
      .set_standing = set_standing,
      .spawn = spawn,
      .steer = steer,
      .set_shield = set_shield,
      .shield_left = shield_left,
      .is_waiting = [](FoglineServer* s, PilotId pilot) { return s->waiting.contains(pilot); },
      .set_tools = set_tools,
      .order = order,
      .use_tool = use_tool,
      .setting = [](FoglineServer* s,
                    const char* name) { return s->mode_setting(name != nullptr ? name : ""); },
  };
  add_objective_imports(imports);
  add_round_imports(imports);
  return imports;
}

}  // namespace fogline
