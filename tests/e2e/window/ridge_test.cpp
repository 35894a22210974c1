// No pop, in real frames: the same flight over a ridge, with the server withholding what the hills hide and
// without, gives the same pixels and the same sound.
#include <SDL.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "client/app/window.hpp"
#include "client/audio/sound_selector.hpp"
#include "client/canvas/painter.hpp"
#include "client/core/hiding.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/interface.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

constexpr glm::ivec2 picture_size{256, 144};
constexpr float fov_deg = 60;  // so that what is in the valley covers some pixels

// On `alps 1`, the pilot starts under a ridge and faces -Z. The valley lies behind it.
constexpr vec3 start{1'375, 166, -850};
constexpr vec3 valley{1'525, 0, -1'550};

// A pilot climbs over the ridge at full speed, on the worst link in the budget, while a fight goes on behind
// it.
class Crossing {
 public:
  explicit Crossing(bool culling)
      // With any tolerance, a turning craft is drawn up to a pixel off, by an amount that depends on when it
      // was last corrected.
      : match({.setup = fmt::format("map alps 1; time 18.2; fog linear 500 3000; "
                                    " set pixel_tolerance 0; set terrain_culling {:d}",
                                    culling),
               .terrain = generate_terrain}),
        pilot(match.join("pilot", link_budget)),
        victim_(match.join("victim")) {
    match.must(
        fmt::format("teleport pilot {} 0 0; spawn marker {} 12; spawn light {} 0 1 0; spawn drones 4 {} 60",
                    words_of(start), words_of(in_valley({-50, 30, 0})), words_of(in_valley({50, 10, 0})),
                    words_of(in_valley({0, 30, 0}))));
    match.pilot(pilot).armed = true;
    // One shoots over the ridge, and the others circle with their lamps on.
    add_rival("gunner", {30, 20, 0}, "180 30", {.fire = true});
    add_rival("left", {-30, 20, 30}, "90 0", {.forward = 0.4f, .yaw = 1, .fire = true})
        .client->press(Tool::lamp);
    flier_ = &add_rival("right", {-10, 40, 0}, "0 0", {.forward = 0.5f, .yaw = -1});
    flier_->client->press(Tool::lamp);
    match.server.world.set_shield(match.pilot(*flier_), 100);
    wounded_ = &add_rival("wounded", {0, 40, 0}, "0 0", {.boost = true});
    EXPECT_TRUE(match.server.world.add_prop(Look::of(Kind::flag), in_valley({10, 10, 40})));
    EXPECT_TRUE(match.server.world.add_prop({Kind::token, 6}, in_valley({-20, 15, 20})));
    match.before_tick = [this] { keep_fighting(); };
    match.play(1.5);
    pilot.stick = {.forward = 1, .up = 1, .fire = true};
    match.play(0.9);
  }

  Match match;
  Seat& pilot;

 private:
  // `place` is from the middle of the valley, and its height from the ground.
  vec3 in_valley(vec3 place) const {
    place += valley;
    return place + vec3(0, match.server.world.terrain().surface(place.x, place.z), 0);
  }

  Seat& add_rival(const std::string& name, vec3 offset, const std::string& angles, Stick stick) {
    Seat& seat = match.join(name);
    match.must(fmt::format("teleport {} {} {}", name, words_of(in_valley(offset)), angles));
    match.pilot(seat).armed = true;
    seat.stick = stick;
    return seat;
  }

  void keep_fighting() {
    World& world = match.server.world;
    if (world.tick() % 10 != 0) return;
    flier_->client->press(Tool::flare);
    // Again and again it dives at the ground, boosting and trailing fumes, behind a missile.
    Pilot& wounded = match.pilot(*wounded_);
    world.teleport(wounded, Craft::placed(world.terrain(), in_valley({40, 50, -20}), 0, -25));
    wounded.health = fumes_health;
    wounded_->client->press(Tool::missile);
    world.spawn(match.pilot(victim_), Craft::placed(world.terrain(), in_valley({20, 30, 30})));
    world.destroy(match.pilot(victim_));
  }

  Seat& victim_;
  Seat* flier_ = nullptr;
  Seat* wounded_ = nullptr;
};

// All that reaches the pilot in one frame, and what the client held at the time.
struct Perceived {
  std::vector<Rgb> world;  // before the HUD covers any of it
  std::vector<Rgb> screen;
  Sounds sounds;
  std::multiset<Kind> sent;
  std::multiset<Kind> in_sight;
  std::multiset<std::array<float, 2>> ages_and_opacities;  // of those in sight
};

struct Ridge : testing::TestWithParam<std::size_t> {
  static Quality quality() { return static_cast<Quality>(GetParam()); }

  std::vector<Rgb> shoot(const Scene& scene, View view) {
    const DrawOptions options{picture_size, quality(), view == View::chase, true};
    EXPECT_TRUE(renderer.draw(scene, make_camera(scene, view, fov_deg), options));
    return read_frame(picture_size).pixels;
  }

  std::vector<Perceived> film(bool culling) {
    Crossing crossing(culling);
    GameClient& client = *crossing.pilot.client;
    const Scene& scene = client.scene();
    Interface interface(preferences, console, {});
    Painter painter;
    SoundSelector sound;
    View view = View::chase;
    std::vector<Perceived> moments;
    crossing.pilot.on_frame = [&] {
      const std::vector<Contact> contacts = find_contacts(scene);
      Perceived& moment = moments.emplace_back();
      moment.sounds = sound.hear(client, contacts);
      for (const SceneEntity& entity : scene.entities) {
        if (entity.own) continue;
        moment.sent.insert(entity.look.kind);
        if (hills_hide(scene, entity)) continue;
        moment.in_sight.insert(entity.look.kind);
        moment.ages_and_opacities.insert({entity.age_s, entity.opacity});
      }
      // Drawing is the slow part, so the views take turns, and most often once the valley opens.
      if (moments.size() % (moment.in_sight.contains(Kind::light) ? 6 : 36) != 1) return;
      view = view == View::chase ? View::cockpit : View::chase;
      moment.world = shoot(scene, view);
      EXPECT_TRUE(painter.paint(interface.draw(picture_size, &client, make_camera(scene, view, fov_deg),
                                               contacts, "", scene.time_s)));
      moment.screen = read_frame(picture_size).pixels;
    };
    crossing.match.play(4);
    EXPECT_GT(glm::length(scene.own.velocity), 0.98f * max_speed_mps);

    // The frames can tell: by now the fight is in the picture.
    Scene without_the_fight = scene;
    std::erase_if(without_the_fight.entities,
                  [](const SceneEntity& entity) { return entity.look.kind != Kind::shot; });
    const std::vector<Rgb> with_the_fight = shoot(scene, view);
    EXPECT_FALSE(shoot(without_the_fight, view) == with_the_fight);
    return moments;
  }

  Window window = Window::open({.size = picture_size, .offscreen = true}).value();
  Renderer renderer = Renderer::create(SDL_GL_GetProcAddress).value();
  Preferences preferences;
  Console console{{}};
};

TEST_P(Ridge, APilotWhoCrestsItSeesAndHearsTheSameWhetherOrNotTheServerWithholds) {
  const std::vector<Perceived> culled = film(true);
  const std::vector<Perceived> whole = film(false);
  ASSERT_EQ(culled.size(), whole.size());
  for (std::size_t frame = 0; frame < whole.size(); ++frame) {
    SCOPED_TRACE(testing::Message() << "frame " << frame);
    ASSERT_TRUE(culled[frame].world == whole[frame].world);
    ASSERT_TRUE(culled[frame].screen == whole[frame].screen);
    ASSERT_EQ(culled[frame].sounds, whole[frame].sounds);
    ASSERT_EQ(culled[frame].ages_and_opacities, whole[frame].ages_and_opacities);
  }
  for (std::size_t row = 0; row < kinds.size(); ++row) {
    SCOPED_TRACE(kinds[row].name);
    const auto kind = static_cast<Kind>(row);
    // No hill hides a blip, and smoke would hide the fight.
    if (kind == Kind::blip || kind == Kind::smoke) continue;
    EXPECT_LT(culled.front().sent.count(kind), whole.front().sent.count(kind));
    // Shots and flares may have left the valley.
    EXPECT_TRUE(!culled.front().sent.contains(kind) || kind == Kind::shot || kind == Kind::light);
    EXPECT_TRUE(culled.back().in_sight.contains(kind));
  }
}

// At three frames a second, a shot can be sent and come into the open between two of them.
TEST(Ridges, AGunIsHeardOnlyIfItIsFiredInSight) {
  const auto shots_heard = [](vec3 gunner_at) {
    Match match({.setup = "map alps 1; fog none", .terrain = generate_terrain});
    Seat& pilot = match.join("pilot");
    Seat& gunner = match.join("gunner");
    match.must(
        fmt::format("teleport pilot {}; teleport gunner {} 180 85", words_of(start), words_of(gunner_at)));
    match.play(0.5);
    match.pilot(gunner).armed = gunner.stick.fire = true;
    pilot.frame_s = 0.3;
    SoundSelector sound;
    std::size_t heard = 0;
    pilot.on_frame = [&] { heard += sound.hear(pilot.scene(), {}, {}).bursts.size(); };
    match.play(4);
    EXPECT_TRUE(std::ranges::any_of(
        pilot.seen(Kind::shot), [&](const SceneEntity& shot) { return !hills_hide(pilot.scene(), shot); }));
    return heard;
  };
  EXPECT_EQ(shots_heard(valley), 0);
  EXPECT_GT(shots_heard(start + vec3(0, 100, 0)), 20);
}

INSTANTIATE_TEST_SUITE_P(, Ridge, testing::Range<std::size_t>(0, quality_names.size()));

}  // namespace
}  // namespace fogline
