#include "server/modes/game.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 12> bot_names{"Kestrel", "Merlin", "Osprey", "Harrier",
                                                     "Petrel",  "Shrike", "Skua",   "Goshawk",
                                                     "Swift",   "Gannet", "Kite",   "Hobby"};

// The first header had no way to end a round but to begin the next, which is also the only event that its
// modes can raise. So any event after the first `told` follows a break.
void imply_break(const std::optional<Module>& module, std::vector<MatchEvent>& events, std::size_t told) {
  if (module && module->exports().version == 1 && events.size() > told)
    events.insert(events.end() - 1, {MatchEvent::Type::break_over});
}

}  // namespace

Game::Game(FoglineServer server, Console& console)
    : server_(std::move(server)), imports_(imports_of(server_)), declarations_(console, server_.world) {
  server_.mode_setting = std::bind_front(&Declarations::setting, &declarations_);
}

Result<> Game::load(const std::filesystem::path& path) {
  auto module = Module::load(path, imports_);
  if (!module) return failure(module);
  if (const auto fits = declarations_.check(*module); !fits)
    return fail("cannot load {}: {}", path.filename().string(), fits.error());
  module_ = std::move(*module);
  server_.scores.heading = {.mode = printable(lower_case(path.stem().string()), max_title_bytes)};
  server_.mode_rules = module_->exports().rules;
  declarations_.replace(mode(), *module_);
  clear_up();
  restart();
  for (const Pilot* pilot : server_.world.pilots()) call(&FoglineExports::joined, pilot->id);
  return {};
}

// Undoes all that the last mode did.
void Game::clear_up() {
  server_.weather.leave_mode();
  server_.world.mode_entities().clear();
  server_.guidance.clear();
  for (Pilot* pilot : server_.world.pilots()) {
    if (!pilot->alive()) imports_.spawn(&server_, pilot->id, nullptr, 0);
    imports_.set_standing(&server_, pilot->id, {.health = full_health});
    imports_.set_shield(&server_, pilot->id, 0);
    imports_.set_tools(&server_, pilot->id, FOGLINE_ALL_TOOLS);
    imports_.steer(&server_, pilot->id, {});
  }
}

void Game::restart() {
  // A change of map has moved everyone.
  for (auto& [id, placements] : server_.waiting) placements = server_.world.pilot(id)->placements;
  start_round(&FoglineExports::restart);
}

void Game::start_round(void (*FoglineExports::*start)(void*)) {
  break_held_ = false;
  imports_.begin_round(&server_);
  call(start);
}

bool Game::has_rounds() const {
  const FoglineRules& own = server_.mode_rules;
  return own.score_limit > 0 || own.time_limit_minutes > 0 ||
         (module_ && module_->exports().next_round != nullptr);
}

void Game::set_bots(int count) {
  while (bots() < count) {
    const Pilot& bot = server_.world.add_pilot(bot_names[bots_.size() % bot_names.size()], true);
    bots_.push_back(bot.id);
    joined(bot);
  }
  for (; bots() > count; bots_.pop_back()) {
    leaving(*server_.world.pilot(bots_.back()));
    server_.world.remove_pilot(bots_.back());
  }
}

Result<> Game::change_team(const Pilot& pilot, int team) const {
  if (!module_ || module_->exports().change_team == nullptr)
    return fail("you cannot choose a team in {}", mode());
  const char* refusal = module_->exports().change_team(module_->game(), pilot.id, team);
  if (refusal != nullptr) return fail("{}", mode_text(refusal, max_text_bytes));
  return {};
}

void Game::joined(const Pilot& pilot) {
  // Whoever takes back a standing in this round is no newcomer, or a leader could wait out the clock unhurt.
  const bool is_back = pilot.team != 0 || pilot.score != 0 || pilot.deaths != 0;
  if (!is_back && server_.connections.client_of(pilot.id) != nullptr)
    server_.waiting[pilot.id] = pilot.placements;
  call(&FoglineExports::joined, pilot.id);
}

void Game::leaving(const Pilot& pilot) {
  if (!pilot.is_spectator) call(&FoglineExports::left, pilot.id);
  server_.connections.unfollow(pilot);
  server_.weather.forget(pilot.id);
  server_.guidance.forget(pilot);
  server_.squadron.dismiss(pilot.id);
  server_.waiting.erase(pilot.id);
}

void Game::think() {
  std::erase_if(server_.waiting, [&](const auto& entry) {
    const Pilot& pilot = *server_.world.pilot(entry.first);
    return pilot.controls != Controls{} || pilot.placements != entry.second;
  });
  const std::size_t told = server_.events.size();
  const Settings& settings = server_.settings;
  call(&FoglineExports::tick, settings.tick_s());
  imply_break(module_, server_.events, told);
  server_.squadron.fly(server_.world, skills.at(settings.bot_skill), settings.tick_s());
}

void Game::judge(const WorldEvents& events) {
  const std::size_t told = server_.events.size();
  for (const auto& use : events.uses)
    call(&FoglineExports::used, use.pilot, static_cast<FoglineTool>(use.tool));
  for (const auto& hit : events.hits) judge(hit);
  for (const auto& crash : events.crashes) {
    if (server_.world.pilot(crash.pilot)->alive())
      call(&FoglineExports::crashed, crash.pilot, crash.speed_mps);
  }
  imply_break(module_, server_.events, told);
  tell_listeners();
  if (server_.break_until && server_.world.tick() >= *server_.break_until && !break_held_) end_break();
  server_.world.mode_entities().settle();
}

void Game::judge(const WorldEvents::Hit& hit) {
  Pilot& shooter = *server_.world.pilot(hit.shooter);
  const Pilot& victim = *server_.world.pilot(hit.victim);
  if (!victim.alive() || !module_) return;
  const bool seen = can_see_over_hills(server_, shooter, victim) > 0;
  const int health = victim.health;
  if (module_->exports().struck != nullptr) {
    call(&FoglineExports::struck, hit.shooter, hit.victim, static_cast<FoglineTool>(hit.tool));
  } else {
    call(&FoglineExports::hit, hit.shooter, hit.victim);
  }
  // Feedback from a hidden craft would be a way to search for it.
  if (seen && victim.health < health) ++shooter.hits;
}

void Game::end_break() {
  server_.events.push_back({MatchEvent::Type::break_over});
  tell_listeners();
  // A listener may have begun another round, or be about to.
  if (!server_.break_until || break_held_) return;
  start_round(module_->exports().next_round != nullptr ? &FoglineExports::next_round
                                                       : &FoglineExports::restart);
}

void Game::tell_listeners() {
  for (const MatchEvent& event : std::exchange(server_.events, {})) {
    for (const auto& listener : listeners_) listener(event);
  }
}

// A spectator has no HUD of their own, and is shown the followed pilot's.
void Game::describe_following(const Pilot& pilot, const Pilot* followed) {
  const PilotStatus theirs = followed != nullptr ? server_.guidance.status(followed->id) : PilotStatus{};
  PilotStatus& status = server_.guidance.status(pilot.id);
  status.following = followed != nullptr ? followed->name : "";
  status.spectator = pilot.is_spectator;
  if (!pilot.is_spectator) return;
  status.hud_line = theirs.hud_line;
  status.shot_down_by = followed != nullptr && !followed->alive() ? theirs.shot_down_by : "";
}

void Game::publish() {
  server_.scores.send(server_.settings.tick_rate);
  for (const Client* client : server_.connections.players()) {
    const Pilot& pilot = client->player->pilot;
    PilotStatus& status = server_.guidance.status(pilot.id);
    status.fog_keys = client->player->shell.caller().access >= static_cast<Access>(server_.settings.fog_keys);
    status.waiting = pilot.shield && server_.waiting.contains(pilot.id);
    if (pilot.alive()) status.shot_down_by.clear();
    if (const Pilot* followed = client->player->followed;
        pilot.is_spectator || followed != nullptr || !status.following.empty())
      describe_following(pilot, followed);
    server_.guidance.send(server_.connections, *client);
  }
}

}  // namespace fogline
