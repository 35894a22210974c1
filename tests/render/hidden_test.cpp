// What the server may withhold would have changed no pixel. Each test also shows that its scene can tell.
#include <algorithm>

#include "common/world/random.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

constexpr float range_m = 150;

class Hidden : public Studio {
 protected:
  int pixels_changed_by(Kind kind, vec3 position) {
    const Image without = shoot();
    add(kind, position, {255, 0, 255});
    const Image with = shoot();
    scene.entities.pop_back();
    return changed_pixels(without, with);
  }

  // A centimetre past where the uniform fog hides all of an entity.
  float hiding_distance(Kind kind) {
    const float radius_m = add(kind, {}).look.radius_m;
    scene.entities.pop_back();
    if (!traits(kind).glows) return scene.fog.range_m + radius_m + 0.01f;
    return std::max(scene.fog.range_m * scene.fog.light_scale, scene.fog.range_m + light_reach_m) + 0.01f;
  }

  void expect_nothing_at_the_range() {
    for (const Kind kind : all_kinds) {
      SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(kind));
      EXPECT_EQ(pixels_changed_by(kind, ahead(hiding_distance(kind))), 0);
      EXPECT_GT(pixels_changed_by(kind, ahead(range_m / 3)), 0);
    }
  }

  // The last of a few frames in which every craft flies on, so that contrails are laid.
  Image film() {
    const Scene start = scene;
    Image image;
    for (int frame = 0; frame < 4; ++frame) {
      image = shoot();
      scene.time_s += 0.125;
      for (SceneEntity& entity : scene.entities) {
        if (entity.look.kind == Kind::craft) entity.position += entity.velocity * 0.125f;
      }
    }
    scene = start;
    return image;
  }
};

TEST_F(Hidden, NothingShowsAtTheRangeForAnyFogTypeViewOrQuality) {
  set_ground([](float x, float z) { return 440 + 30 * std::sin(x / 90) * std::sin(z / 70); });
  const std::array fogs{Fog{}, Fog{.type = FogType::exp2, .color = {0.2f, 0.7f, 0.1f, 1}, .epsilon = 0.05f},
                        Fog{.type = FogType::linear, .start_m = 99, .end_m = 100, .color = {0, 0, 0, 1}},
                        Fog{.shading = 1}};
  for (const Quality quality : all_qualities) {
    for (const Fog& fog : fogs) {
      for (const auto& [chosen_view, pitch_deg] :
           {std::pair{View::cockpit, 0}, {View::cockpit, 89}, {View::chase, 0}}) {
        options.quality = quality;
        view = chosen_view;
        scene.own.pitch_deg = static_cast<float>(pitch_deg);
        set_fog(with_range(fog, range_m));
        expect_nothing_at_the_range();
      }
    }
  }
}

TEST_F(Hidden, AFullyFoggedEntityHidesNoGlowBehindIt) {
  Fog fog{.type = FogType::none, .color = {0, 0, 0, 1}, .light_scale = 4};
  fog.banks = {{ahead(60), 30, 0.2f}};
  set_fog(fog);
  fov_deg = 20;
  EXPECT_GT(pixels_changed_by(Kind::light, ahead(400)), 0);
  add(Kind::light, ahead(400));
  for (const Kind kind : all_kinds) {
    if (traits(kind).glows) continue;
    EXPECT_EQ(pixels_changed_by(kind, ahead(200)), 0) << static_cast<int>(kind);
  }
}

TEST_F(Hidden, NothingShowsDeepInTheLayerOrInsideOrBehindABank) {
  scene.own.pitch_deg = -50;
  fov_deg = 30;
  const vec3 place = ahead(450);
  const FogLayer layer{420, 0.1f};
  const std::array fogs{Fog{.type = FogType::none, .layer = layer},
                        Fog{.type = FogType::none, .banks = {{place, 300, 0.2f}}},
                        Fog{.type = FogType::none, .banks = {{ahead(150), 120, 0.3f}}},
                        Fog{.density = 0.009f, .layer = {420, 0.02f}, .banks = {{ahead(200), 150, 0.03f}}},
                        Fog{.type = FogType::none, .layer = layer, .shading = 1},
                        Fog{.type = FogType::none, .banks = {{place, 300, 0.2f}}, .shading = 0.5f}};
  for (const Kind kind : all_kinds) EXPECT_GT(pixels_changed_by(kind, place), 0);
  for (const Quality quality : all_qualities) {
    for (const View chosen_view : {View::cockpit, View::chase}) {
      for (const Fog& fog : fogs) {
        options.quality = quality;
        view = chosen_view;
        set_fog(fog);
        for (const Kind kind : all_kinds)
          EXPECT_EQ(pixels_changed_by(kind, place), 0) << static_cast<int>(kind);
      }
    }
  }
}

// The hidden crowd is nearer than the seen one, and larger than every budget for lamps and contrails.
TEST_F(Hidden, ACrowdInABankTakesNothingFromThoseInTheOpen) {
  set_ground([](float, float) { return 450; });
  scene.sky.hour = 0;
  options.size = {320, 180};
  const vec3 den = scene.own.position + vec3(0, 170, -40);
  set_fog({.type = FogType::none, .color = {0, 0, 0, 1}, .banks = {{den, 170, 1}}});
  scene.fog.banks.resize(8, scene.fog.banks[0]);
  Random random(1);
  const auto scatter = [&](vec3 centre, vec3 spread, int count) {
    for (int i = 0; i < count; ++i) {
      const vec3 offset{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
      add(i % 2 == 0 ? Kind::light : Kind::craft, centre + offset * spread, {255, 200, 0});
    }
  };
  const Image empty = film();
  scatter(ahead(260) - vec3(0, 35, 0), {150, 8, 40}, 30);
  const Image open = film();
  scatter(den, vec3(10), 1'200);
  std::ranges::reverse(scene.entities);
  EXPECT_EQ(changed_pixels(film(), open), 0);
  EXPECT_GT(changed_pixels(open, empty), 500);
}

TEST_F(Hidden, ACrowdInABankCostsACraftInTheOpenNoDetail) {
  fov_deg = 10;
  const vec3 den = ahead(200) + vec3(15, 0, 0);
  set_fog({.type = FogType::none, .banks = {{den, 14, 5}}});
  add(Kind::craft, ahead(220) - vec3(15, 0, 0));
  const Image alone = shoot();
  for (int i = 0; i < 300; ++i) add(Kind::craft, den);
  EXPECT_EQ(changed_pixels(shoot(), alone), 0);
}

TEST_F(Hidden, NothingLeavesATrailWhereItWasNotSeen) {
  for (const Kind kind : trailing_kinds) {
    const auto trail_left_under = [&](const Fog& fog) {
      scene.time_s = 0.5;
      const Image empty = shoot();
      scene.time_s = -0.5;
      set_fog(fog);
      add(kind, ahead(100), flare_color).age_s = 0.5f;
      fly_on(4);
      scene.entities.clear();
      set_fog(no_fog);
      const int changed = changed_pixels(fly_on(4), empty);
      scene.time_s = -1;  // going back in time wipes the trails
      shoot();
      return changed;
    };
    EXPECT_EQ(trail_left_under({.type = FogType::none, .banks = {{ahead(100), 200, 0.5f}}}), 0)
        << traits(kind).name;
    EXPECT_GT(trail_left_under(no_fog), 0) << traits(kind).name;
  }
}

// It flies out of a bank. A crowd that stays inside is sent along with it, or not at all.
TEST_F(Hidden, ATrailIsTheSameHoweverEarlyItsSourceWasSent) {
  const vec3 den = ahead(120) - vec3(70, 0, 0);
  set_fog({.type = FogType::none, .banks = {{den, 60, 5}}});
  for (const Kind kind : trailing_kinds) {
    if (kind == Kind::explosion) continue;
    const auto film_sent = [&](bool early) {
      scene.entities.clear();
      scene.time_s = 0;
      for (int i = 0; early && i < 40; ++i) add(kind, den, flare_color).velocity = {};
      if (early) add(kind, den, flare_color);
      fly_on(2);
      if (!early) add(kind, den + vec3(max_speed_mps / 4, 0, 0), flare_color);
      return fly_on(10);
    };
    EXPECT_EQ(changed_pixels(film_sent(true), film_sent(false)), 0) << traits(kind).name;
  }
}

TEST_F(Hidden, WhatACraftCarriesGlowsThroughFogAndSmokeAndTellsNothingOfTheCraft) {
  scene.sky.hour = 0;
  const vec3 place = ahead(170);
  for (const bool smoky : {false, true}) {
    set_fog(with_range({.color = {0, 0, 0, 1}, .light_scale = 4}, smoky ? 2'000 : range_m));
    if (smoky) scene.fog.smoke = {smoke_at(place, smoke_growth_s, scene.fog.epsilon)};
    for (const Kind kind : carried_glows) {
      SCOPED_TRACE(traits(kind).name);
      EXPECT_GT(pixels_changed_by(kind, place), 10);
      add(kind, place, lamp_color);
      EXPECT_EQ(pixels_changed_by(Kind::craft, place), 0);
      scene.entities.clear();
    }
  }
}

}  // namespace
}  // namespace fogline
