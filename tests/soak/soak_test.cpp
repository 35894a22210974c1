// A crowded fight over dreadful links. FOGLINE_SOAK_MINUTES and FOGLINE_SOAK_SEED choose a longer run or
// another.
#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>

#include "tests/support/reference.hpp"
#include "tests/support/scenery.hpp"

#ifdef __SANITIZE_ADDRESS__
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace fogline {
namespace {

constexpr std::size_t pilots = 64;
constexpr LinkQuality dreadful{.delay_s = 1, .jitter_s = 0.1, .loss = 0.25f, .duplicates = 0.25f};
constexpr int spell_s = 60;  // of upheaval, and then of calm in which all must come to agree
constexpr int settling_s = 20;

std::size_t bytes_in_use() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#else
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#endif
}

int from_environment(const char* name, int otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoi(value) : otherwise;
}

struct Soak {
  explicit Soak(std::uint64_t seed) : random(seed), match({"", seed, true}) {
    match.after_tick = [this] {
      for (Seat& seat : match.seats()) {
        if (leak.empty() && seat.session().joined()) leak = leak_in_view(match, seat);
      }
    };
    while (match.seats().size() < pilots) arrive();
  }

  void arrive() { match.connect({fmt::format("pilot{}x", ++arrivals)}, dreadful).frame_s = 1.0 / 15; }

  void upheaval() {
    Seat& someone = *std::next(match.seats().begin(), random.below(pilots));
    ASSERT_EQ(someone.session().ended(), std::nullopt);
    if (random.chance(0.5f))
      match.run(random_weather(random, match.server.world.home(), someone.session().welcome().name));
    if (random.chance(0.02f)) match.must(fmt::format("map islands {}", random.below(1000)));
    if (random.chance(0.03f))
      match.must(
          std::array{"mode hunt", "mode dogfight", "mode dogfight", "mode freeflight"}[random.below(4)]);
    if (random.chance(0.05f)) match.must("despawn; spawn drones 300; spawn light 0 500 0 1 1 0");
    if (random.chance(0.3f)) {
      match.leave(someone);
      arrive();
    }
    for (Seat& seat : match.seats()) {
      seat.stick = {random.between(0, 1), 0, 0, random.between(-1, 1), random.between(-0.3f, 0.3f),
                    random.chance(0.8f)};
      if (random.chance(0.1f)) seat.client->press(pressed_tools[random.below(pressed_tools.size())]);
      if (random.chance(0.01f)) seat.session().command("say hello");
      seat.notices.clear();
    }
    match.play(1);
    for (const Pilot* pilot : match.server.world.pilots()) seconds_dead += pilot->alive() ? 0 : 1;
  }

  void settle() {
    for (Seat& seat : match.seats()) {
      seat.stick = {};
      match.run(
          fmt::format("fog for {} reset", seat.session().welcome().name));  // which may have drifting clouds
    }
    match.must(
        "mode freeflight; bots 0; despawn; spawn marker 0 500 0 300; fog bank clear; fog clouds off; fog " +
        random_fog_change(random));
    match.play(settling_s);
  }

  // A client keeps the room that its largest view took, which goes by the weather that it met. So the clients
  // are ended first, while the server still holds all that it has for them, and new ones then join.
  std::size_t server_bytes() {
    for (Seat& seat : match.seats()) seat.client.reset();
    const std::size_t bytes = bytes_in_use();
    while (!match.seats().empty()) match.leave(match.seats().front());
    while (match.seats().size() < pilots) arrive();
    return bytes;
  }

  void expect_agreement(Seat& seat) const {
    ASSERT_EQ(seat.session().ended(), std::nullopt);
    ASSERT_TRUE(seat.client->has_scene());
    const Replica& replica = seat.session().replica();
    EXPECT_GT(replica.tick(), match.server.world.tick() - 60);
    EXPECT_EQ(replica.configstrings(), match.server.weather.published(match.pilot(seat).id)->strings);
    EXPECT_EQ(seat.scene().terrain->checksum(), match.server.world.terrain().checksum());
    EXPECT_LT(glm::distance(seat.scene().own.position, match.pilot(seat).craft.position_m()), 0.01f);
    const Viewshed& view = match.player(seat).view;
    ASSERT_EQ(replica.size(), view.size());
    for (ViewId id = 0; id < view.sightings().size(); ++id) {
      if (!view.sightings()[id].in_view()) continue;
      const vec3 truth = match.server.world.entities().bodies()[view.sightings()[id].body].position;
      // Twice the tolerance: the last small correction may still be on its way.
      EXPECT_LE(glm::distance(replica.position_m(id, replica.tick()), truth),
                2 + 2 * glm::distance(truth, seat.scene().own.position) / pixels_per_radian);
    }
  }

  Random random;
  Match match;
  int arrivals = 0;
  int seconds_dead = 0;
  std::string leak;
};

TEST(Soak, EveryoneKeepsUpAndAgreesAndNothingLeaksOrGrows) {
  const int seed = from_environment("FOGLINE_SOAK_SEED", 1);
  const int spells = from_environment("FOGLINE_SOAK_MINUTES", 2) * 60 / spell_s;
  SCOPED_TRACE(fmt::format("FOGLINE_SOAK_SEED={}", seed));
  Soak soak(seed);
  std::size_t early_peak = 0;
  std::size_t late_peak = 0;
  for (int spell = 0; spell < spells; ++spell) {
    const char* mode = std::array{"hunt", "dogfight", "capture", "storm"}[spell % 4];
    soak.match.must(fmt::format("mode {}; bots 6; spawn drones 300", mode));
    for (int second = 0; second < spell_s - settling_s; ++second) soak.upheaval();
    soak.settle();
    for (Seat& seat : soak.match.seats()) soak.expect_agreement(seat);
    ASSERT_EQ(soak.leak, "");
    ASSERT_FALSE(HasFailure()) << "after " << (spell + 1) * spell_s << " s";
    soak.match.log.clear();
    std::size_t& peak = spell < spells / 2 ? early_peak : late_peak;
    peak = std::max(peak, soak.server_bytes());
  }
  fmt::print("{} joins; at most {} kB in use in the first half, and {} kB in the second\n", soak.arrivals,
             early_peak >> 10, late_peak >> 10);
  EXPECT_GT(soak.seconds_dead, 0);
  EXPECT_LT(late_peak, early_peak + early_peak / 4);
}

}  // namespace
}  // namespace fogline
