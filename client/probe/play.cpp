#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "client/playback/replayed_view.hpp"
#include "client/probe/probe.hpp"
#include "client/probe/tick_report.hpp"
#include "common/base/process.hpp"
#include "common/base/text.hpp"
#include "common/recording/folder.hpp"
#include "common/recording/recording.hpp"

namespace fogline {
namespace {

Configstrings strings_of(const Moment& moment, int weather_index) {
  const RecordedWeather& weather = moment.weathers[weather_index];
  Configstrings strings;
  write_fog(strings, weather.fog);
  write_sky(strings, weather.sky);
  if (weather.range_limit_m != unlimited_m) strings[cs_fog_limit] = number_text(weather.range_limit_m);
  strings[cs_map] = moment.land->name;
  strings[cs_terrain] = map_text(moment.land->map);
  strings[cs_checksum] = checksum_text(*moment.land->terrain);
  return strings;
}

OwnState state_of(const RecordedPilot& pilot) {
  return {.craft = pilot.craft,
          .health = static_cast<std::uint8_t>(pilot.health),
          .hits = static_cast<std::uint8_t>(pilot.hits % OwnState::counts),
          .locked = pilot.locked};
}

TickReport::Entity entity_of(const RecordedEntity& entity, std::size_t id) {
  return {static_cast<std::uint32_t>(id), &entity.look, entity.motion.position_m(), entity.motion};
}

std::string whole_json(const Moment& moment) {
  const Configstrings strings = strings_of(moment, 0);
  const Scoreboard scores = moment.scoreboard(nobody);
  const PilotCard blank;
  TickReport report{moment.tick, {}, strings, scores, blank.status, blank.objectives, moment.notices};
  for (std::size_t slot = 0; slot < moment.entities.size(); ++slot) {
    if (moment.entities[slot].serial != 0) report.entities.push_back(entity_of(moment.entities[slot], slot));
  }
  for (const RecordedPilot& pilot : moment.pilots) {
    if (pilot.card)
      report.pilots.push_back(
          {pilot.card->row.name, state_of(pilot), range_of_view(moment.weathers[pilot.weather].fog)});
  }
  return report.json();
}

std::string pilots_json(const Moment& moment, int number, const ReplayedView& view) {
  const RecordedPilot& eye = moment.pilots[view.eye()];
  const Configstrings strings = strings_of(moment, eye.weather);
  const Scoreboard scores = moment.scoreboard(number);
  PilotStatus status = moment.pilots[number].card->status;
  if (view.eye() != number) status.following = eye.card->row.name;
  TickReport report{moment.tick, state_of(eye),        strings,       scores,
                    status,      eye.card->objectives, moment.notices};
  for (std::size_t slot = 0; slot < moment.entities.size(); ++slot) {
    if (const auto id = view.id_of(slot)) report.entities.push_back(entity_of(moment.entities[slot], *id));
  }
  std::ranges::sort(report.entities, {}, &TickReport::Entity::id);
  return report.json();
}

}  // namespace

Result<> play(const std::string& file, const std::string& pilot) {
  auto recording = Recording::open(recording_to_play(file));
  if (!recording) return failure(recording);
  ReplayedView view;
  bool found = pilot.empty();
  for (int index = 0; index < recording->moments(); ++index) {
    const Result<const Moment*> moment = recording->moment(index);
    if (!moment) return failure(moment);
    const int number = (*moment)->find_pilot(pilot);
    if (!pilot.empty()) view.look(**moment, number);
    if (!pilot.empty() && number == nobody) continue;
    found = true;
    // Unlike a live client's, this output must wait for its reader and lose nothing.
    const std::string line =
        (pilot.empty() ? whole_json(**moment) : pilots_json(**moment, number, view)) + "\n";
    if (stop_signalled()) return {};
    if (std::fwrite(line.data(), 1, line.size(), stdout) != line.size()) break;
  }
  if (std::ferror(stdout) != 0 || std::fflush(stdout) != 0)
    return errno == EPIPE ? Result<>() : fail("cannot print: {}", std::generic_category().message(errno));
  if (!recording->ending()) return recording->ending();
  if (!found) return fail("there is no pilot '{}' in {}", printable(pilot, 40), file);
  if (recording->is_cut_short())
    fmt::print(stderr, "{} was not finished, so its last seconds may be missing\n", printable(file));
  return {};
}

}  // namespace fogline
