// The imports with which a mode keeps the score, and begins and ends its rounds.
#include <fmt/format.h>

#include <algorithm>

#include "server/modes/imports.hpp"

namespace fogline {
namespace {

using Type = MatchEvent::Type;

// An event with the name and team of a pilot, if there is one.
MatchEvent event_of(const FoglineServer& server, Type type, PilotId id, std::string text = {}) {
  const Pilot* pilot = server.world.pilot(id);
  return {type, std::move(text), pilot != nullptr ? pilot->name : "", {}, pilot != nullptr ? pilot->team : 0};
}

void announce(FoglineServer* server, PilotId pilot, FoglineTopic topic, const char* text) {
  Notice notice{Notice::Topic::server, mode_text(text, max_text_bytes)};
  if (topic == FOGLINE_KILL_FEED) notice.topic = Notice::Topic::kill;
  if (topic == FOGLINE_BANNER) notice.topic = Notice::Topic::banner;
  if (pilot != FOGLINE_EVERYONE) {
    if (const Client* client = server->connections.client_of(pilot))
      server->connections.send(*client, notice);
  } else if (topic == FOGLINE_BANNER) {
    server->connections.broadcast(notice);
    server->connections.transport().log(notice.text);
  } else {
    server->connections.announce(notice);
  }
}

void set_clock(FoglineServer* server, float seconds_left) {
  server->scores.heading.ends_at = finite(seconds_left) > 0 ? tick_after(*server, seconds_left) : 0;
}

void begin_round(FoglineServer* server) {
  server->weather.begin_round();
  server->connections.begin_round();
  if (std::exchange(server->break_until, std::nullopt)) server->scores.heading.ends_at = 0;
  server->scores.heading.result.clear();
  server->scores.heading.team_scores.reset();
  for (Pilot* pilot : server->world.pilots()) pilot->kills = 0;
  if (server->events.empty() || server->events.back().type != Type::round_began)
    server->events.push_back({Type::round_began});
}

void report_kill(FoglineServer* server, PilotId killer_id, PilotId victim_id, const char* how) {
  Pilot* victim = server->world.pilot(victim_id);
  if (victim == nullptr) return;
  MatchEvent event = event_of(*server, Type::kill, killer_id);
  event.other = victim->name;
  if (Pilot* killer = server->world.pilot(killer_id)) {
    killer->kills = std::min(killer->kills + 1, Scoreboard::max_score);
    if (!victim->alive()) victim->killer = killer_id;
  }
  server->guidance.status(victim_id).shot_down_by = event.pilot;
  const std::string fate = how != nullptr ? mode_text(how, max_title_bytes) : "crashed";
  server->connections.announce(
      {Notice::Topic::kill, event.pilot.empty() ? victim->name + " " + fate
                                                : fmt::format("{} shot down {}", event.pilot, victim->name)});
  server->events.push_back(std::move(event));
}

void set_team_scores(FoglineServer* server, std::int32_t red, std::int32_t blue) {
  const auto shown = [](int score) {
    return std::clamp(score, -Scoreboard::max_score, Scoreboard::max_score);
  };
  server->scores.heading.team_scores = {shown(red), shown(blue)};
}

void end_round(FoglineServer* server, FoglineResult result) {
  if (server->break_until) return;
  Scoreboard& heading = server->scores.heading;
  heading.result = mode_text(result.text, max_title_bytes);
  if (heading.result.empty()) heading.result = "The round is over";
  heading.headline = heading.result;
  server->break_until = heading.ends_at = tick_after(*server, result.break_seconds);
  announce(server, FOGLINE_EVERYONE, FOGLINE_BANNER, heading.result.c_str());

  MatchEvent event = event_of(*server, Type::round_ended, result.pilot, heading.result);
  event.team = std::clamp(result.team, 0, 2);
  event.team_scores = heading.team_scores.value_or(std::array{0, 0});
  event.rows = server->scores.rows();
  server->events.push_back(std::move(event));
}

}  // namespace

void add_round_imports(FoglineImports& imports) {
  imports.announce = announce;
  imports.set_headline = [](FoglineServer* s, const char* text) {
    s->scores.heading.headline = mode_text(text, max_title_bytes);
  };
  imports.set_clock = set_clock;
  imports.begin_round = begin_round;
  imports.report_kill = report_kill;
  imports.report_deed = [](FoglineServer* s, PilotId pilot, const char* deed) {
    s->events.push_back(event_of(*s, Type::deed, pilot, mode_text(deed, max_title_bytes)));
  };
  imports.set_team_scores = set_team_scores;
  imports.end_round = end_round;
  imports.put_out = [](FoglineServer* s, PilotId id) {
    if (Pilot* pilot = s->world.pilot(id)) s->world.put_out(*pilot);
  };
}

}  // namespace fogline
