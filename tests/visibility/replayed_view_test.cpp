// What a recording says that a pilot was sent, against what the pilot's client really was.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "client/playback/scenes.hpp"
#include "tests/support/brawl.hpp"
#include "tests/support/scenery.hpp"
#include "tests/support/taping.hpp"

namespace fogline {
namespace {

using Serials = std::set<std::uint32_t>;

Serials sent_in(const Playback& playback) {
  Serials sent;
  for (std::size_t slot = 0; slot < playback.now().entities.size(); ++slot) {
    if (playback.view().id_of(slot)) sent.insert(playback.now().entities[slot].serial);
  }
  return sent;
}

struct Tally {
  void add(const Serials& real, const Serials& replayed) {
    for (const std::uint32_t serial : real) ++(replayed.contains(serial) ? agreed : missed);
    for (const std::uint32_t serial : replayed) added += real.contains(serial) ? 0 : 1;
  }

  int agreed = 0;
  int missed = 0;  // it was sent, and the recording calls it withheld
  int added = 0;
};

TEST(ReplayedView, AgreesWithWhatARealClientWasSentInAFightAmongHillsCloudsAndSmoke) {
  Match match({.setup = "fog preset cloudsea; fog range 700; mode dogfight; bots 6", .terrain = real_alps});
  Taping taping(match.server);
  Seat& ann = match.connect(Identity{"ann"});
  const vec3 arena = match.server.world.home() + vec3(0, 250, 0);
  Brawl brawl(match, 6, {arena, 600}, 1);
  std::map<Tick, Serials> real;
  match.before_tick = [&] { brawl.steer(); };
  match.after_tick = [&] {
    taping.after_tick();
    if (match.server.connections.players().empty()) return;
    Serials& sent = real[match.server.world.tick()];
    for (const Viewshed::Sighting& seen : match.server.connections.players()[0]->player->view.sightings()) {
      if (seen.in_view()) sent.insert(match.server.world.entities().bodies()[seen.body].serial);
    }
  };
  match.wait_for_scene(ann);
  for (int second = 0; second < 40; ++second) {
    const Craft& craft = match.pilot(ann).craft;
    const vec3 turn_deg = turn_between(craft.angles_deg(), {bearing_deg(arena - craft.position_m()), 0});
    ann.stick = {1, 0.5f, 0, turn_deg.x / 120, turn_deg.y / 120, second % 4 == 0};
    if (second % 7 == 3) ann.client->press(second % 2 == 0 ? Tool::ping : Tool::smoke);
    if (second == 20) match.must("fog for ann fade 5 range 300");
    match.play(1);
  }

  Playback playback(open_bytes(taping.finish()).value());
  ASSERT_TRUE(playback.seek(1));
  playback.follow(playback.now().find_pilot("ann"));
  Tally played;
  std::map<Disclosure::Type, int> disclosed;
  while (!playback.paused) {
    played.add(real.at(playback.now().tick), sent_in(playback));
    for (const Disclosure& it : disclosures(playback, pilots_scene(playback))) ++disclosed[it.type];
    ASSERT_TRUE(playback.advance(playback.recording().heading().moment_s()));
  }
  EXPECT_GT(played.agreed, 20'000);
  EXPECT_LT(played.missed + played.added, played.agreed / 200) << played.missed << " missed";
  for (const auto type :
       {Disclosure::Type::seen, Disclosure::Type::sent_but_unseen, Disclosure::Type::withheld})
    EXPECT_GT(disclosed[type], 100);

  Tally sought;
  for (int step = 0; step < 49; ++step) {
    ASSERT_TRUE(playback.seek(39.5 - 0.77 * step));
    sought.add(real.at(playback.now().tick), sent_in(playback));
  }
  EXPECT_LT(sought.missed + sought.added, sought.agreed / 100);
}

TEST(ReplayedView, TellsSeenFromSentFromWithheldAndDrawsOnlyWhatWasSent) {
  Match match({.setup = "fog range 2500; bots 4", .terrain = walled_bowl});
  match.join("ann");
  Taping taping(match.server);
  match.before_publishing = [&] {
    match.must(
        "teleport ann 0 300 0; teleport Kestrel 0 300 -200; teleport Merlin 0 2830 0; teleport Osprey 2300 "
        "300 0; teleport Harrier 0 3500 0");
  };
  match.after_tick = [&] { taping.after_tick(); };
  match.play(0.5);

  Playback playback(open_bytes(taping.finish()).value());
  ASSERT_TRUE(playback.seek(0.2));
  const Scene seen = pilots_scene(playback);
  std::vector<std::string> verdicts;
  for (const Disclosure& it : disclosures(playback, seen))
    verdicts.push_back(
        fmt::format("{} {}{}", it.craft.look.name,
                    std::array{"seen", "unseen", "withheld"}[static_cast<std::size_t>(it.type)],
                    it.by_hill ? " by a hill" : ""));
  EXPECT_THAT(verdicts, testing::ElementsAre("Kestrel seen", "Osprey withheld by a hill", "Merlin unseen",
                                             "Harrier withheld"));
  EXPECT_EQ(seen.own.look.name, "ann");
  EXPECT_EQ(seen.entities.size(), 2);
  const Scene truth = whole_scene(playback, 1, {});
  EXPECT_EQ(truth.entities.size(), 4);
  EXPECT_GT(truth.fog.factor(seen.own.position, {0, 3500, 0}), 0.4);
}

}  // namespace
}  // namespace fogline
