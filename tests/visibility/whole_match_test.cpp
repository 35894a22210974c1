// No leak, in whole matches: each is played twice with different hidden pilots, and a viewer who fights, dies
// and respawns must be sent the same bytes both times.
#include <gtest/gtest.h>

#include "tests/support/brawl.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

using Payloads = std::vector<std::vector<std::uint8_t>>;

// Beyond the bowl's wall, and behind the bank when there is one.
constexpr Ball playground{{6000, 500, 0}, 400};
constexpr vec3 hideout{6000, 500, 900};
constexpr double round_s = 18;
constexpr double break_s = 8;

struct Cover {
  std::string name;
  std::string setup;
};

const std::array<Cover, 3> covers{{{"range", "set terrain_culling 0; fog range 500"},
                                   {"bank", "set terrain_culling 0; fog none; fog bank 3100 500 0 2000 0.3"},
                                   {"hills", "fog none"}}};

// The scoreboard, the kill feed and a round's result are public, and differ with what the hidden pilots do.
bool is_public(Channel channel, Bytes bytes) {
  if (channel == Channel::state) return false;
  const ServerMessage message = parse_server_message(bytes).value();
  const Notice* notice = std::get_if<Notice>(&message);
  return std::holds_alternative<Scoreboard>(message) ||
         (notice != nullptr &&
          (notice->topic == Notice::Topic::kill || notice->text.find("he round") != std::string::npos));
}

class Story {
 public:
  Story(const std::string& mode, const Cover& cover, std::uint64_t seed, std::uint64_t hidden_seed)
      : mode_(mode),
        fights_(mode != "freeflight"),
        by_range_(cover.name == "range"),
        match_({fmt::format(
                    "{}; fog layer 250 0.01; fog bank 6000 500 0 200 0.02; fog bank 6200 600 200 150 0.05; "
                    "set score_limit 0; set time_limit {}; mode {}",
                    cover.setup, round_s / 60, mode),
                seed, false, walled_bowl}),
        viewer_(match_.join("viewer", link_budget)),
        gunner_(match_.join("gunner")),
        hidden_dice_(hidden_seed) {
    gunner_.frame_s = viewer_.frame_s = 1.0 / 30;
    // In this order the gunner is the viewer's enemy, and in hunt the lurker hunts and so leaves no trail.
    lurker_ = &add_pilot("lurker");
    hidden_.emplace(match_, 6, playground, hidden_seed);
    add_pilot("companion");
    thief_ = &add_pilot("thief");
    token_ = match_.server.world.mode_entities().add({Kind::token, 10}, 7, hideout);
    match_.must("spawn drones 4 0 400 0 300; spawn light 0 300 0 1 0 0; restart");
    match_.before_tick = [this] { hidden_->steer(); };
    match_.before_publishing = [this] { hide(); };
    viewer_.on_sent = [this](Channel channel, Bytes bytes) {
      if (!is_public(channel, bytes)) payloads_.emplace_back(bytes.begin(), bytes.end());
    };
  }

  Payloads play() {
    const double start_s = match_.now_s();
    viewer_.stick = {.forward = 0.5f, .yaw = 0.5f};
    gunner_.client->press(Tool::lamp);
    match_.play(6);
    if (mode_ == "capture") steal_a_flag();
    match_.play(start_s + 9 - match_.now_s());
    if (fights_) shoot_the_viewer_down();
    viewer_.stick = {.forward = 0.5f, .yaw = -0.5f, .fire = true};
    viewer_.client->press(Tool::flare);
    match_.play(start_s + round_s + break_s - 1 - match_.now_s());

    // A new round puts the hidden pilots in the arena until they are herded, and a flare would stay there.
    hidden_->uses_tools = false;
    const int placements = match_.pilot(viewer_).placements;
    if (!fights_) match_.must("restart");
    match_.play(4);
    EXPECT_GT(match_.pilot(viewer_).placements, placements);
    expect_the_hidden_to_have_played();
    return payloads_;
  }

 private:
  Pilot& add_pilot(const std::string& name) {
    Pilot& pilot = match_.server.world.add_pilot(name, false);
    match_.server.game.joined(pilot);
    return pilot;
  }

  // The lurker is always as near as it can be, which is what a respawn would give away.
  void hide() {
    hidden_->herd();
    World& world = match_.server.world;
    const vec3 den = hideout + vec3(thief_has_let_go_ ? 400 : 0, 0, 0);
    world.teleport(*thief_, Craft::placed(world.terrain(), den + random_direction(hidden_dice_) * 100.0f));
    world.set_shield(*thief_, 1);
    world.mode_entities().move(token_, hideout + random_direction(hidden_dice_) * 3.0f);
    world.mode_entities().settle();
    const Pilot& viewer = match_.player(viewer_).viewpoint();
    const vec3 direction = random_direction(hidden_dice_);
    const float apart_m = match_.server.weather.published(viewer.id)->field.range_m + margin_m + 40;
    const vec3 lair =
        by_range_ ? viewer.craft.position_m() + glm::normalize(direction * vec3(1, 0.001f, 1)) * apart_m
                  : vec3(2700, 300, 0) + direction * 200.0f;
    match_.server.world.teleport(*lurker_, Craft::placed(match_.server.world.terrain(), lair));
    lurker_->health = full_health;
  }

  // That it is taken and dropped is public, but where is not.
  void steal_a_flag() {
    World& world = match_.server.world;
    for (const auto& item : world.mode_entities().items()) {
      if (item && item->tag == 3 - thief_->team)
        world.teleport(*thief_, Craft::placed(world.terrain(), item->position));
    }
    match_.play(2);
    EXPECT_TRUE(viewer_.was_told("thief took the"));
    Shell shell(match_.server.console, {Access::anyone, thief_->name, thief_->id},
                [](const Answer& answer) { EXPECT_TRUE(answer); });
    shell.submit("drop");
    shell.run(1);
    thief_has_let_go_ = true;
  }

  void shoot_the_viewer_down() {
    viewer_.stick = {};
    match_.must("teleport viewer 0 400 0; teleport gunner 0 400 100 0 0");
    gunner_.stick.fire = true;
    EXPECT_TRUE(match_.play_until([&] { return !match_.pilot(viewer_).alive(); }, 3));
    gunner_.stick.fire = false;
    EXPECT_EQ(match_.play_until([&] { return match_.pilot(viewer_).alive(); }, 5.5), mode_ != "storm");
  }

  void expect_the_hidden_to_have_played() const {
    for (const Tool tool : pressed_tools) EXPECT_TRUE(hidden_->used.has(tool)) << name_of(tool);
    EXPECT_GT(hidden_->fog_crossings, 0);
    EXPECT_EQ(hidden_->shots > 0, fights_);
    EXPECT_EQ(hidden_->respawns > 0, fights_);
  }

  std::string mode_;
  bool fights_;
  bool by_range_;
  Match match_;
  Seat& viewer_;
  Seat& gunner_;
  Random hidden_dice_;
  Pilot* lurker_ = nullptr;
  Pilot* thief_ = nullptr;
  bool thief_has_let_go_ = false;
  ModeEntities::Handle token_ = 0;
  std::optional<Brawl> hidden_;
  Payloads payloads_;
};

class WholeMatch : public testing::TestWithParam<const char*> {};

TEST_P(WholeMatch, LeaksNothingOfPilotsBehindTheRangeABankOrTheHills) {
  for (const Cover& cover : covers) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
      SCOPED_TRACE(fmt::format("behind the {}, with seed {}", cover.name, seed));
      const Payloads one = Story(GetParam(), cover, seed, 100 + seed).play();
      const Payloads other = Story(GetParam(), cover, seed, 200 + seed).play();
      ASSERT_GT(one.size(), 800);
      ASSERT_EQ(one.size(), other.size());
      ASSERT_EQ(std::ranges::mismatch(one, other).in1 - one.begin(), std::ssize(one));
    }
  }
}

// The same players in the open, in weather that jumps and fades, with the referee watching every frame.
TEST_P(WholeMatch, KeepsEveryPromiseInAFightOnTheWorstLinkAllowed) {
  for (const int tick_rate : {30, 120}) {
    Random random(tick_rate);
    Match match({fmt::format("set tick_rate {}; fog range 400; mode {}; bots 4", tick_rate, GetParam())});
    Referee referee(match, "pilot", link_budget);
    const vec3 arena = match.server.world.home() + vec3(0, 450, 0);
    Brawl brawl(match, 6, {arena, 400}, 1);
    match.before_tick = [&] { brawl.steer(); };
    match.before_publishing = [&] { brawl.herd(); };
    for (int second = 0; second < (tick_rate == 30 ? 30 : 12); ++second) {
      if (second % 2 == 1) match.must(random_weather(random, arena, "pilot"));
      const Craft& craft = match.pilot(referee.seat).craft;
      const vec3 turn_deg = turn_between(craft.angles_deg(), {bearing_deg(arena - craft.position_m()), 0});
      referee.seat.stick = {1, random.between(-1, 1), 0, turn_deg.x / 120, turn_deg.y / 120, true};
      match.play(1);
    }
    EXPECT_EQ(referee.verdict(), "") << tick_rate;
    EXPECT_GT(referee.sightings, 1000);
    EXPECT_GT(referee.departures, 5);
  }
}

INSTANTIATE_TEST_SUITE_P(EachMode, WholeMatch,
                         testing::Values("freeflight", "dogfight", "hunt", "capture", "storm"),
                         [](const auto& mode) { return std::string(mode.param); });

}  // namespace
}  // namespace fogline
