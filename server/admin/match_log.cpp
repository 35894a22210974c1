#include "server/admin/match_log.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "common/base/calendar.hpp"
#include "common/base/streams.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_waiting_bytes = 16 << 20;
constexpr std::array<std::string_view, 9> player_event_names{"join",  "leave", "refusal", "kick", "ban",
                                                             "unban", "mute",  "unmute",  "vote"};

Json start_of(std::string_view event) {
  return {{"time", date_text(date_now())}, {"event", event}};
}

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string heading() {
  Json json = start_of("log");
  json["format"] = 1;
  return line_of(json);
}

Json name_or_null(const std::string& name) {
  return name.empty() ? Json() : Json(name);
}

Json json_of(const PlayerEvent& event) {
  using Type = PlayerEvent::Type;
  Json json = start_of(player_event_names[static_cast<std::size_t>(event.type)]);
  const char* const about = event.key ? "player" : "target";
  json[event.type == Type::vote ? "motion" : about] = event.target;
  if (event.key) json["key"] = event.key->text();
  if (!event.by.empty()) json["by"] = event.by;
  if (!event.reason.empty()) json[event.type == Type::vote ? "outcome" : "reason"] = event.reason;
  if (event.seconds > 0) json["seconds"] = event.seconds;
  return json;
}

Json result_json(const MatchEvent& event) {
  Json json{{"text", event.text},
            {"winner", name_or_null(event.pilot)},
            {"winning_team", event.team},
            {"team_scores", event.team_scores},
            {"players", Json::array()}};
  for (const ScoreRow& row : event.rows) {
    json["players"].push_back({{"name", row.name},
                               {"bot", row.is_bot},
                               {"team", row.team},
                               {"score", row.score},
                               {"kills", row.kills},
                               {"deaths", row.deaths}});
  }
  return json;
}

Json json_of(const MatchEvent& event, const Server& server) {
  using Type = MatchEvent::Type;
  if (event.type == Type::kill) {
    Json json = start_of("kill");
    json.update({{"killer", name_or_null(event.pilot)}, {"victim", event.other}});
    return json;
  }
  if (event.type == Type::deed) {
    // A mode names its own deeds, so all but this one stand apart from the server's events.
    Json json = start_of(event.text == "capture" ? "capture" : "deed");
    json.update({{"deed", event.text}, {"player", name_or_null(event.pilot)}, {"team", event.team}});
    return json;
  }
  Json json = start_of(event.type == Type::round_began ? "round" : "result");
  json.update({{"map", server.map_name()}, {"mode", server.game.mode()}});
  if (event.type == Type::round_ended) json.update(result_json(event));
  return json;
}

}  // namespace

MatchLog::MatchLog(Server& server) : server_(server) {
  server.console.add(Setting{.name = "match_log",
                             .help = "A file that gets a line of JSON for each event. \"\" keeps none.",
                             .get = [this] { return path_; },
                             .set = [this](Arguments& words) { return change_file(joined(words.rest())); },
                             .takes_file = true});
  server.connections.listen([this](const PlayerEvent& event) {
    // A stranger can be refused at will, and so could fill the disk.
    if (event.type != PlayerEvent::Type::refusal && has_room())
      waiting_.back().lines += line_of(json_of(event));
  });
  server.game.listen([this](const MatchEvent& event) {
    using Type = MatchEvent::Type;
    // A new map and a new mode each begin a round, and only the last is played.
    const Tick now = server_.world.tick();
    if (event.type == Type::round_began && std::exchange(round_began_, now) == now) return;
    if (event.type != Type::break_over && has_room())
      waiting_.back().lines += line_of(json_of(event, server_));
  });
}

MatchLog::~MatchLog() {
  finish_writing();
  start_writing();
  finish_writing();
}

Result<> MatchLog::change_file(const std::string& path) {
  if (!path.empty()) {
    std::error_code unknown;
    const std::filesystem::path file = path;
    if (is_directory(file, unknown)) return fail("{} is a folder; match_log names a file", path);
    if (file.has_parent_path() && !is_directory(file.parent_path(), unknown))
      return fail("cannot write {}: its folder does not exist", path);
    if (auto made = open_ ? append_to_file(path, heading(), "") : Result<>(); !made) return made;
  }
  path_ = path;
  return {};
}

Result<> MatchLog::open() {
  open_ = true;
  return change_file(path_);
}

bool MatchLog::has_room() {
  if (!open_ || path_.empty()) return false;
  if (waiting_.empty() || waiting_.back().path != path_) waiting_.push_back({path_, {}});
  return waiting_.back().lines.size() < most_waiting_bytes;
}

void MatchLog::after_tick(double /*cost_s*/) {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
  finish_writing();
  if (!waiting_.empty() && writes_.take(server_.world.time_s())) start_writing();
}

void MatchLog::start_writing() {
  if (waiting_.empty()) return;
  writing_ = std::async(std::launch::async, [batches = std::exchange(waiting_, {})] {
    Result<> result;
    for (const Batch& batch : batches) {
      if (auto written = append_to_file(batch.path, heading(), batch.lines); !written) result = written;
    }
    return result;
  });
}

void MatchLog::finish_writing() {
  if (!writing_.valid()) return;
  const Result<> written = writing_.get();
  const std::string trouble = written ? "" : written.error();
  if (std::exchange(trouble_, trouble) == trouble) return;
  server_.connections.transport().log(written ? "the match log is being written again"
                                              : trouble + "; events are lost until that is mended");
}

}  // namespace fogline
