#include "tests/fuzz/recording_target.hpp"

#include <cmath>

#include "client/core/contacts.hpp"
#include "client/playback/scenes.hpp"
#include "common/base/text.hpp"
#include "common/recording/recording_writer.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

constexpr int seed_moments = 6;

// Checksums would turn nearly every change away at the door. So an input that does not start as a file does
// is taken for blocks before compression: each a type, two bytes of length, and its contents.
std::string file_from(std::string_view input) {
  if (input.starts_with('F')) return std::string(input);
  std::vector<UnpackedBlock> blocks;
  while (input.size() >= 3 && blocks.size() < 16) {
    const std::size_t size = static_cast<std::uint8_t>(input[1]) | static_cast<std::uint8_t>(input[2]) << 8;
    blocks.push_back({static_cast<BlockType>(input[0]), std::string(input.substr(3, size))});
    input.remove_prefix(3 + blocks.back().bytes.size());
  }
  return file_of(blocks);
}

std::string unpacked(std::string_view file) {
  std::string input;
  for (const auto& [type, bytes] : blocks_of(file))
    input
        .append(
            {static_cast<char>(type), static_cast<char>(bytes.size()), static_cast<char>(bytes.size() >> 8)})
        .append(bytes);
  return input;
}

void check(const Scene& scene) {
  const auto is_finite = [](vec3 v) { return std::isfinite(v.x + v.y + v.z); };
  require(is_finite(scene.own.position) && is_finite(scene.fog_color), "a scene's numbers are finite");
  for (const SceneEntity& entity : scene.entities) {
    require(is_finite(entity.position) && is_finite(entity.velocity), "an entity's numbers are finite");
    require(printable(entity.look.name) == entity.look.name, "a name is printable");
    const float factor = scene.fog.factor(scene.own.position, entity.position);
    require(factor >= 0 && factor <= 1.01f, "a fog factor is from 0 to 1");
  }
}

void look_at(const Playback& playback) {
  const Scene seen = pilots_scene(playback);
  check(seen);
  check(whole_scene(playback, 0.5f, vec3(0)));
  find_contacts(seen);
  disclosures(playback, seen);
  playback.now().scoreboard(playback.followed());
}

}  // namespace

bool fuzz_recording(std::string_view input) {
  auto recording = open_bytes(file_from(input));
  if (!recording) return false;
  Playback playback(std::move(*recording));
  if (!playback.seek(0)) return false;
  Result<> played;
  for (int frame = 0; frame < 8 && !playback.paused; ++frame) {
    look_at(playback);
    played = playback.advance(0.05);
  }
  playback.follow(playback.pilot_after(1));
  const Result<> sought = playback.seek(playback.length_s());
  look_at(playback);
  return played && sought;
}

// Short stretches of the test recording, on flat ground, so that most changes fall on the moments.
std::vector<std::string> recording_seeds() {
  Recording whole = Recording::open(first_recording).value();
  const auto flat = std::make_shared<Land>(
      Land{"flat", {}, std::make_shared<Terrain>(64, std::vector<std::int16_t>(65 * 65))});
  std::vector<std::string> seeds;
  for (int first = 0; first + seed_moments < whole.moments(); first += 70) {
    RecordingWriter writer({.first_tick = whole.heading().tick_of(first)});
    for (int i = 0; i < seed_moments; ++i) {
      Moment moment = *whole.moment(first + i).value();
      moment.land = flat;
      writer.add(moment, std::span(whole.marks()).first(i == 1 ? 1 : 0));
      if (i == seed_moments - 2) writer.flush();
    }
    writer.finish();
    const std::string file = writer.take_bytes();
    seeds.push_back(unpacked(file));
    if (first == 0) seeds.push_back(file);
  }
  return seeds;
}

}  // namespace fogline
