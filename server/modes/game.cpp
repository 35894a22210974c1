#include "server/modes/game.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::array<std::string_view, 12> bot_names{"Kestrel", "Merlin", "Osprey", "Harrier",
                                                     "Petrel",  "Shrike", "Skua",   "Goshawk",
                                                     "Swift",   "Gannet", "Kite",   "Hobby"};
constexpr int scoreboards_per_s = 2;

ScoreRow row_of(const Pilot& pilot, int place) {
  return {place, pilot.name, pilot.team, pilot.score, pilot.deaths, 0, pilot.is_bot, 0, pilot.livery};
}

}  // namespace

Game::Game(FoglineServer server) : server_(std::move(server)), imports_(imports_of(server_)) {}

Result<> Game::load(const std::filesystem::path& path) {
  auto module = Module::load(path, imports_);
  if (!module) return failure(module);
  module_ = std::move(*module);
  mode_ = printable(lower_case(path.stem().string()), max_title_bytes);
  server_.weather.leave_mode();
  server_.mode_rules = module_->rules();
  server_.headline.clear();
  server_.ends_at = 0;
  for (Pilot* pilot : server_.world.pilots()) {
    if (!pilot->alive()) server_.world.spawn(*pilot);
    imports_.set_standing(&server_, pilot->id, {.health = full_health});
    if (pilot->is_bot) pilot->controls = {};
  }
  restart();
  for (const Pilot* pilot : server_.world.pilots()) joined(*pilot);
  return {};
}

void Game::restart() {
  imports_.begin_round(&server_);
  call(&FoglineExports::restart);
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

void Game::joined(const Pilot& pilot) const {
  call(&FoglineExports::joined, pilot.id);
}

void Game::leaving(const Pilot& pilot) {
  call(&FoglineExports::left, pilot.id);
  server_.weather.forget(pilot.id);
}

void Game::think() const {
  call(&FoglineExports::tick, server_.settings.tick_s());
}

void Game::judge(const WorldEvents& events) {
  for (const auto& hit : events.hits) {
    Pilot& shooter = *server_.world.pilot(hit.shooter);
    const Pilot& victim = *server_.world.pilot(hit.victim);
    if (!victim.alive()) continue;
    const bool seen = can_see_over_hills(server_, shooter, victim) > 0;
    const int health = victim.health;
    call(&FoglineExports::hit, hit.shooter, hit.victim);
    // Feedback from a hidden craft would be a way to search for it.
    if (seen && victim.health < health) ++shooter.hits;
  }
  for (const auto& crash : events.crashes) {
    if (server_.world.pilot(crash.pilot)->alive())
      call(&FoglineExports::crashed, crash.pilot, crash.speed_mps);
  }
  tell_listeners();
}

void Game::tell_listeners() {
  for (const MatchEvent& event : std::exchange(server_.events, {})) {
    for (const auto& listener : listeners_) listener(event);
  }
}

void Game::publish() {
  send_scoreboards();
  for (const Client* client : server_.connections.players()) {
    Player& player = *client->player;
    const PilotStatus status{.fog_keys = player.shell.caller().access >=
                                         static_cast<Access>(server_.settings.fog_keys)};
    if (std::exchange(player.status, status) != status) server_.connections.send(*client, status);
  }
}

void Game::rank() {
  std::vector<Pilot*> ranked = server_.world.pilots();
  std::ranges::sort(ranked, {},
                    [](const Pilot* pilot) { return std::tuple(-pilot->score, pilot->deaths, pilot->id); });
  Scoreboard board{mode_, server_.headline, server_.ends_at, static_cast<int>(ranked.size())};
  places_.assign(server_.world.pilots().back()->id + 1, 0);
  for (int i = 0; i < std::ssize(ranked); ++i) {
    places_[ranked[i]->id] = i + 1;
    if (board.leaders.size() < max_score_rows) board.leaders.push_back(row_of(*ranked[i], i + 1));
  }
  if (board != board_) ++board_revision_;
  board_ = std::move(board);
}

// Each player gets the leaders and their own row when either has changed, at a tick of their own.
void Game::send_scoreboards() {
  const std::vector<Client*>& players = server_.connections.players();
  if (players.empty()) return;
  const std::size_t period = server_.settings.tick_rate / scoreboards_per_s * (1 + players.size() / 256);
  const std::size_t phase = server_.world.tick() % period;
  if (phase == 0) rank();
  for (std::size_t i = phase; i < players.size(); i += period) {
    Player& player = *players[i]->player;
    if (player.pilot.id >= std::ssize(places_)) continue;
    const ScoreRow row = row_of(player.pilot, places_[player.pilot.id]);
    if (player.board_revision == board_revision_ && player.board_row == row) continue;
    player.board_revision = board_revision_;
    player.board_row = row;
    Scoreboard board = board_;
    board.own = row;
    server_.connections.send(*players[i], std::move(board));
  }
}

}  // namespace fogline
