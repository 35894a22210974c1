// Watching a recording: opening it, its commands, and its part of each frame.
#include <algorithm>
#include <array>

#include "client/app/app.hpp"
#include "common/base/text.hpp"
#include "common/recording/folder.hpp"

namespace fogline {
namespace {

constexpr double longest_frame_s = 0.25;  // after a stall it plays on from where it was
constexpr std::array<std::string_view, 2> switch_words{"off", "on"};
constexpr std::array<std::string_view, 3> framings{"wide", "close", "free"};

Result<std::unique_ptr<Screening>> open_screening(const std::string& name) {
  auto recording = Recording::open(recording_to_play(name));
  if (!recording) return failure(recording);
  auto screening = std::make_unique<Screening>(std::move(*recording));
  return screening->playback.seek(0).map([&] { return std::move(screening); });
}

// With no word, it changes over.
Result<> read_switch(Arguments& words, std::string_view name, bool& value) {
  const bool wanted = words.left() == 0 ? !value : words.choice(name, switch_words) == 1;
  return words.finish().map([&] { value = wanted; });
}

Answer seek(Screening& screening, Arguments& words) {
  const float time_s = words.number("the time", 0, 1e7f);
  if (const auto done = words.finish(); !done) return failure(done);
  Playback& playback = screening.playback;
  if (time_s > playback.length_s() + 1) return fail("the recording ends at {:.1f} s", playback.length_s());
  return playback.seek(time_s).map([] { return ""; });
}

Answer speed(Screening& screening, Arguments& words) {
  const float factor = words.number("the speed", slowest_speed, fastest_speed);
  return words.finish().map([&] { return screening.playback.speed = factor, ""; });
}

Answer pause(Screening& screening, Arguments& words) {
  Playback& playback = screening.playback;
  const bool was_over = playback.paused && playback.at_end();
  return read_switch(words, "pause", playback.paused)
      .and_then([&] { return was_over && !playback.paused ? playback.seek(0) : Result<>(); })
      .map([] { return ""; });
}

Answer follow(Screening& screening, Arguments& words) {
  Playback& playback = screening.playback;
  const std::string name = joined(words.rest());
  const int pilot = name.empty() ? playback.pilot_after(1) : playback.now().find_pilot(name);
  if (pilot == nobody)
    return fail("there is no pilot '{}' at {}", printable(name, 40), clock_text(playback.time_s()));
  playback.follow(pilot);
  if (screening.framing == Screening::Framing::free) screening.framing = Screening::Framing::wide;
  return {};
}

Answer truth(Screening& screening, Arguments& words) {
  return read_switch(words, "truth", screening.truth).map([] { return ""; });
}

Answer camera(Screening& screening, Arguments& words) {
  const auto framing = static_cast<Screening::Framing>(words.choice("the camera", framings));
  return words.finish().map([&] { return screening.framing = framing, ""; });
}

Answer status(Screening& screening, Arguments& words) {
  const Playback& playback = screening.playback;
  const RecordedPilot* pilot = playback.now().pilot(playback.followed());
  return words.finish().map([&] {
    return fmt::format("at {:.1f} s of {:.1f}, {} at speed {}, following {}, camera {}, truth {}",
                       playback.time_s(), playback.length_s(), playback.paused ? "paused" : "playing",
                       playback.speed, pilot != nullptr ? pilot->card->row.name : "nobody",
                       framings[static_cast<std::size_t>(screening.framing)],
                       switch_words[screening.truth ? 1 : 0]);
  });
}

struct WatchCommand {
  const char* name;
  const char* usage;
  const char* help;
  Answer (*run)(Screening&, Arguments&);
};

// They exist only while a recording is open. At other times the names are the server's, or its mode's.
constexpr std::array<WatchCommand, 7> watch_commands{
    {{"seek", "SECONDS", "Go to a time in the recording.", seek},
     {"speed", "FACTOR", "Play at from 0.1 to 8 times the real speed.", speed},
     {"pause", "[on | off]", "Pause the recording, or play on.", pause},
     {"follow", "[PLAYER]", "Follow this pilot, or the next.", follow},
     {"truth", "[on | off]", "Show the truth, or what the pilot saw.", truth},
     {"camera", "wide | close | free", "Stand back for the truth, stay with the pilot, or fly.", camera},
     {"status", "", "Show where the recording has got to.", status}}};

}  // namespace

Result<> App::watch(const std::string& name) {
  auto screening = open_screening(name);
  // The player's own server may be writing this very file, and finishes it as it stops.
  if (screening && connection_) {
    connection_.reset();
    screening = open_screening(name);
  }
  if (!screening) return failure(screening);
  stop_watching();
  reconnection_ = {};
  screening_ = std::move(*screening);
  ever_arrived_ = true;
  for (const WatchCommand& command : watch_commands) {
    console_->add({command.name, command.usage, command.help, Access::anyone,
                   [this, run = command.run](Call& call) { return run(*screening_, call.words); }});
  }
  watched_s_.reset();
  return {};
}

void App::stop_watching() {
  if (!std::exchange(screening_, nullptr)) return;
  for (const WatchCommand& command : watch_commands) console_->remove_command(command.name);
}

// Damage stops a script. A person is told, and can seek past it.
Result<> App::follow_recording(double now_s) {
  const Interface& interface = screen_->interface;
  const double elapsed_s =
      std::min(now_s - std::exchange(watched_s_, now_s).value_or(now_s), longest_frame_s);
  const bool held = interface.focus() == Interface::Focus::menu || screenshot_;
  Result<> played = screening_->playback.advance(held ? 0 : elapsed_s);
  if (!played && options_.window.offscreen) return played;
  report_trouble(played);

  Devices& devices = screen_->devices;
  if (!screening_->is_free() && devices.has_mouse()) devices.release();
  screening_->compose(static_cast<float>(elapsed_s), {devices.stick(now_s), devices.take_mouse_turn_deg()},
                      view_, preferences_.fov);
  return {};
}

Sounds App::sounds_of_recording() {
  const Playback& playback = screening_->playback;
  Scene scene = screening_->is_free() ? screening_->scene() : screening_->seen();
  // No key was pressed for them, so the pilot's own shots must sound as any others do.
  for (SceneEntity& entity : scene.entities) entity.own = false;
  const Sounds sounds = sound_selector_.hear(scene, find_contacts(scene), {});
  const bool silent =
      playback.paused || playback.speed > 2 || screen_->interface.focus() == Interface::Focus::menu;
  return silent ? Sounds{} : sounds;
}

}  // namespace fogline
