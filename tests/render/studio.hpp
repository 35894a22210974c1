// A real OpenGL 3.3 context without a display, and the props from which the render tests set their scenes.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "client/render/renderer.hpp"

struct SDL_Window;

namespace fogline {

inline constexpr std::array all_qualities{Quality::low, Quality::medium, Quality::high};
// Every row of the table that is drawn as a thing, so that a new kind is tested without being listed.
inline const auto all_kinds = [] {
  std::vector<Kind> all;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const Drawn drawn = kinds[i].drawn;
    if (drawn != Drawn::as_fog && drawn != Drawn::on_hud) all.push_back(static_cast<Kind>(i));
  }
  return all;
}();
inline const Fog no_fog{.type = FogType::none};

// What leaves a trail, and what a craft can carry. With these a light is a flare, and with those a lamp.
inline constexpr std::array trailing_kinds{Kind::craft, Kind::missile, Kind::light, Kind::fumes,
                                           Kind::explosion};
inline constexpr std::array carried_glows{Kind::flash, Kind::exhaust, Kind::glint, Kind::flag, Kind::light};

// The pilot starts 500 m above the open sea, facing -Z, in clear air.
class Studio : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void set_fog(const Fog& fog);
  void set_ground(const std::function<float(float x, float z)>& height_m, int cells = 128);
  SceneEntity& add(Kind kind, vec3 position, Rgb color = {255, 0, 0});

  Camera camera() const { return make_camera(scene, view, fov_deg); }
  Image shoot();
  // The last of some frames an eighth of a second apart, between which all that has a speed flies on.
  Image fly_on(int frames);
  // The pixel of a new frame on which a point falls.
  Rgb shoot_at(vec3 point);
  // The unit vector through the middle of a pixel.
  vec3 ray(int x, int y) const;
  // A point in front of the pilot.
  vec3 ahead(float distance_m) const;

  Scene scene;
  DrawOptions options{.size = {161, 91}, .wait_for_terrain = true};
  View view = View::cockpit;
  float fov_deg = default_fov_deg;
  DrawStats stats;
  std::optional<Renderer> renderer;

 private:
  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  std::uint32_t next_key_ = 1;
};

// In the channel that differs most.
int steps_between(Rgb a, Rgb b);
int changed_pixels(const Image& a, const Image& b, int tolerance = 0);
Rgb to_rgb(vec3 color);

}  // namespace fogline
