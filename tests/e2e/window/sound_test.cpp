// What the pilot hears of the tools.
#include <gmock/gmock.h>

#include <map>
#include <utility>

#include "client/audio/sound_selector.hpp"
#include "client/audio/synth.hpp"
#include "tests/support/match.hpp"

namespace fogline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

// The mean level in the left ear.
float loudness_of(Synth& synth, float seconds) {
  std::vector<glm::vec2> frames(static_cast<std::size_t>(seconds * Synth::rate));
  synth.render(frames);
  float sum = 0;
  for (const glm::vec2 frame : frames) sum += std::abs(frame.x);
  return sum / static_cast<float>(frames.size());
}

TEST(Synth, EveryEffectSoundsAndThenEnds) {
  for (std::size_t effect = 0; effect < effect_count; ++effect) {
    Synth synth;
    synth.play({.bursts = {{static_cast<Effect>(effect), {1, 1}}}}, 1);
    EXPECT_GT(loudness_of(synth, 0.4f), 0.005f) << effect;
    loudness_of(synth, 4);
    EXPECT_EQ(loudness_of(synth, 0.1f), 0) << effect;
  }
}

TEST(Synth, ABoostIsLouderThanAnEngineAndTheWarningLastsUntilItIsCalledOff) {
  const auto level = [](const Sounds& sounds) {
    Synth synth;
    synth.play(sounds, 1);
    loudness_of(synth, 1);
    const float during = loudness_of(synth, 0.3f);
    synth.play({}, 1);
    loudness_of(synth, 2);
    EXPECT_EQ(loudness_of(synth, 0.3f), 0);
    return during;
  };
  EXPECT_GT(level({.boosts = {{{{1, 1}, 1}}}}), 2 * level({.engines = {{{{1, 1}, 1}}}}));
  EXPECT_GT(level({.missiles = {{{{1, 1}, 1}}}}), 0.05f);
  EXPECT_GT(level({.warning = true}), 0.05f);
}

TEST(Synth, ACrowdsGunsDoNotSilenceThePilotsOwnPing) {
  Synth synth;
  synth.play({.bursts = std::vector(200, Sounds::Burst{Effect::gun, {0, 0.01f}})}, 1);
  synth.play({.bursts = {{Effect::ping, {1, 1}}}}, 1);
  EXPECT_GT(loudness_of(synth, 0.2f), 0.05f);
}

TEST(Hearing, NothingIsHeardOfAnyKindThatTheFogHides) {
  for (std::size_t row = 0; row < kinds.size(); ++row) {
    SCOPED_TRACE(kinds[row].name);
    if (kinds[row].drawn == Drawn::on_hud) continue;
    const auto heard_from = [&](float share_of_range) {
      Scene scene{.fog = FogField(with_range({}, 500)), .alive = false};
      const float range_m = scene.fog.range_m * (kinds[row].glows ? scene.fog.light_scale : 1);
      scene.entities = {{.key = 1,
                         .look = {static_cast<Kind>(row), 8, flare_color},
                         .position = {0, 0, share_of_range * range_m}}};
      return SoundSelector().hear(scene, find_contacts(scene), {}) != Sounds{};
    };
    EXPECT_FALSE(heard_from(1.01f));
    EXPECT_EQ(heard_from(0.8f), kinds[row].heard != Heard::silent || kinds[row].shines);
  }
}

// Ann, on the worst link in the budget, and Bob, who is 300 m behind her and faces the same way.
struct Earshot : testing::Test {
  struct Listener {
    Seat& seat;
    SoundSelector selector{};
    Sounds last{};
    std::map<Effect, int> heard{};
  };

  Earshot() {
    match.must("teleport ann 0 1500 0 0 0; teleport bob 0 1500 300 0 0");
    for (Listener* listener : {&ann, &bob}) {
      match.pilot(listener->seat).armed = true;
      listener->seat.on_frame = [listener] {
        listener->last =
            listener->selector.hear(*listener->seat.client, find_contacts(listener->seat.scene()));
        for (const Sounds::Burst& burst : listener->last.bursts) ++listener->heard[burst.effect];
      };
    }
    match.play(1.5);
    ann.heard.clear();
    locks_heard_by_bob = std::exchange(bob.heard, {})[Effect::lock];
  }

  Match match{{.setup = "fog none"}};
  Listener ann{match.join("ann", link_budget)};
  Listener bob{match.join("bob")};
  int locks_heard_by_bob = 0;
};

TEST_F(Earshot, AToolSoundsAtOnceAndOnlyOnceForItsPilotAndOnceForAnother) {
  for (const auto& [tool, effect] : {std::pair{Tool::flare, Effect::flare},
                                     {Tool::missile, Effect::missile},
                                     {Tool::smoke, Effect::smoke}}) {
    ann.seat.client->press(tool);
    match.play(0.1);
    EXPECT_THAT(ann.heard, ElementsAre(Pair(effect, 1)));
    match.play(2);
    EXPECT_THAT(std::exchange(ann.heard, {}), ElementsAre(Pair(effect, 1)));
    EXPECT_THAT(std::exchange(bob.heard, {}), ElementsAre(Pair(effect, 1)));
  }
}

TEST_F(Earshot, AnEchoDiffersFromSomebodyElsesPingAndBothCarryThroughFog) {
  match.must("fog range 50");
  ann.seat.client->press(Tool::ping);
  match.play(2);
  EXPECT_THAT(ann.heard, ElementsAre(Pair(Effect::ping, 1), Pair(Effect::echo, 1)));
  EXPECT_THAT(bob.heard, ElementsAre(Pair(Effect::pinged, 1)));
}

TEST_F(Earshot, ABoostIsHeardFurtherThanItsCraftIsSeen) {
  match.must("fog range 280");
  match.play(0.5);
  ann.seat.stick.boost = true;
  match.play(0.6);
  EXPECT_GT(ann.last.boosts[0].gain.x, 0.5f);
  EXPECT_GT(bob.last.boosts[0].gain.x, 0);
  EXPECT_EQ(bob.last.engines[1].gain.x, 0);
}

TEST_F(Earshot, AGunIsHeardFromSmokeThatHidesItsCraft) {
  ann.seat.client->press(Tool::smoke);
  match.play(3);
  ann.seat.stick.fire = true;
  match.play(1);
  EXPECT_GT(bob.heard[Effect::gun], 3);
  EXPECT_EQ(bob.last.engines[1].gain.x, 0);
}

TEST_F(Earshot, ALockIsAnnouncedOnceAndTheTargetIsWarned) {
  EXPECT_EQ(locks_heard_by_bob, 1);
  EXPECT_FALSE(ann.last.warning);
  bob.seat.client->press(Tool::missile);
  match.play(0.7);
  EXPECT_TRUE(ann.last.warning);
  EXPECT_GT(ann.last.missiles[0].gain.x, 0);
  EXPECT_FALSE(bob.last.warning);
}

TEST_F(Earshot, ARefusedPressBuzzesAndALampClicksForItsPilotAlone) {
  match.pilot(ann.seat).armed = false;
  match.play(0.5);
  ann.seat.client->press(Tool::missile);
  ann.seat.client->press(Tool::lamp);
  match.play(1);
  EXPECT_THAT(ann.heard, ElementsAre(Pair(Effect::lamp, 1), Pair(Effect::refused, 1)));
  EXPECT_THAT(bob.heard, IsEmpty());
}

}  // namespace
}  // namespace fogline
