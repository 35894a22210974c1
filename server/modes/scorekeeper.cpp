#include "server/modes/scorekeeper.hpp"

#include <algorithm>
#include <tuple>

namespace fogline {
namespace {

constexpr int scoreboards_per_s = 2;
// A ping that is always moving would otherwise have the whole board sent at every turn.
constexpr double pings_every_s = 5;
constexpr int ping_step_ms = 5;

}  // namespace

std::vector<Pilot*> Scorekeeper::ranked() const {
  std::vector<Pilot*> pilots = world_.pilots();
  std::ranges::sort(pilots, {},
                    [](const Pilot* pilot) { return std::tuple(-pilot->score, pilot->deaths, pilot->id); });
  return pilots;
}

ScoreRow Scorekeeper::row_of(const Pilot& pilot, int place) const {
  const int ping_ms = !pilot.is_bot && pilot.id < std::ssize(pings_ms_) ? pings_ms_[pilot.id] : 0;
  return {place,       pilot.name,   pilot.team, pilot.score, pilot.deaths,
          pilot.kills, pilot.is_bot, ping_ms,    pilot.livery};
}

std::vector<ScoreRow> Scorekeeper::rows() const {
  std::vector<ScoreRow> rows;
  rows.reserve(world_.pilots().size());
  for (const Pilot* pilot : ranked()) {
    rows.push_back(row_of(*pilot, static_cast<int>(rows.size()) + 1));
  }
  return rows;
}

void Scorekeeper::rank() {
  places_.assign(world_.pilots().empty() ? 0 : world_.pilots().back()->id + 1, 0);
  if (world_.time_s() >= pinged_s_ + pings_every_s) {
    pinged_s_ = world_.time_s();
    pings_ms_.assign(places_.size(), 0);
    for (const Client* client : connections_.players()) {
      if (client->player->pilot.is_spectator) continue;
      const int steps = (connections_.transport().ping_ms(client->peer) + ping_step_ms / 2) / ping_step_ms;
      pings_ms_[client->player->pilot.id] = std::clamp(steps * ping_step_ms, 0, Scoreboard::max_ping_ms);
    }
  }
  Scoreboard board = heading;
  for (const Pilot* pilot : ranked()) {
    places_[pilot->id] = ++board.players;
    if (board.leaders.size() < max_score_rows) board.leaders.push_back(row_of(*pilot, board.players));
  }
  if (board != board_) ++revision_;
  board_ = std::move(board);
}

// Each player gets the leaders and their own row when either has changed, at a tick of their own.
void Scorekeeper::send(int tick_rate) {
  const std::vector<Client*>& players = connections_.players();
  if (players.empty()) return;
  const std::size_t period = tick_rate / scoreboards_per_s * (1 + players.size() / 256);
  const std::size_t phase = world_.tick() % period;
  if (phase == 0) rank();
  for (std::size_t i = phase; i < players.size(); i += period) {
    Player& player = *players[i]->player;
    // A spectator's own row is that of whom they follow.
    const Pilot& pilot = player.pilot.is_spectator ? player.viewpoint() : player.pilot;
    if (!pilot.is_spectator && pilot.id >= std::ssize(places_)) continue;
    const ScoreRow row = pilot.is_spectator ? ScoreRow{} : row_of(pilot, places_[pilot.id]);
    if (player.board_revision == revision_ && player.board_row == row) continue;
    player.board_revision = revision_;
    player.board_row = row;
    Scoreboard board = board_;
    board.own = row;
    connections_.send(*players[i], std::move(board));
  }
}

}  // namespace fogline
