// What the parts of the HUD are given for one frame, and those parts that keep no state.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "client/core/contacts.hpp"
#include "client/core/game_client.hpp"
#include "client/core/waypoints.hpp"
#include "client/render/camera.hpp"
#include "client/ui/hud_layout.hpp"
#include "client/ui/keys.hpp"
#include "client/ui/theme.hpp"

namespace fogline {

// What a match and a recording both have. Other craft are read only from `contacts`, so that nothing on the
// HUD depends on one that is unseen.
struct SceneFrame {
  const Scene& shown;
  const Camera& camera;
  std::span<const Contact> contacts;
  std::span<const PlacedWaypoint> waypoints;
  const Objectives& objectives;
  double tick;  // at which the scene is drawn
  const HudLayout& layout;

  const Scene& scene() const { return shown; }
};

struct HudFrame : SceneFrame {
  const GameClient& client;
  const Keys::Labels& keys;

  const Session& session() const { return client.session(); }
  bool may_use(Tool tool) const { return usable(client.status().tools, client.status().armed).has(tool); }
};

// Something that shows for a moment after it happens.
class Flash {
 public:
  void start(const Scene& scene) { since_s_ = scene.time_s; }
  // From 1 as it starts, down to 0.
  float left(const Scene& scene, float span_s) const {
    return since_s_ ? glm::clamp(1 - static_cast<float>(scene.time_s - *since_s_) / span_s, 0.0f, 1.0f) : 0;
  }

 private:
  std::optional<double> since_s_;
};

// instruments.cpp
void draw_horizon(Canvas& canvas, const HudFrame& frame);
void draw_dials(Canvas& canvas, const HudFrame& frame);
void draw_warning(Canvas& canvas, const HudFrame& frame);
// Whether the craft will hit the ground hard within moments, if it keeps its course.
bool ground_is_near(const Scene& scene);

// markers.cpp: craft, blips and waypoints. Their labels keep clear of all text that is already drawn.
void draw_markers(Canvas& canvas, const SceneFrame& frame);
std::optional<vec2> on_screen(const Canvas& canvas, const Camera& camera, vec3 point);
// Half a craft's span, in pixels.
float wing_on_screen(const Canvas& canvas, const Camera& camera, const SceneEntity& craft);
// Even magnified, a very far craft is a few pixels. This draws it again, larger and in the same attitude.
void draw_silhouette(Canvas& canvas, const Camera& camera, const SceneEntity& craft, vec2 at, Color color);
// What a label must keep clear of: the panels along the foot, and all text so far.
std::vector<Rect> taken_by_panels(const Canvas& canvas, const HudLayout& layout);
// Tries the four sides of a mark for room of this size, and adds what it finds to `taken`.
std::optional<Rect> take_room_beside(const Canvas& canvas, const Rect& mark, vec2 extent,
                                     std::vector<Rect>& taken);
// Those of the scene, in an order that does not depend on when each was sent.
std::vector<const SceneEntity*> blips_in(const Scene& scene);

void draw_zones(Canvas& canvas, const SceneFrame& frame);
inline constexpr float radar_reach_m = 1500;
inline constexpr float radar_power =
    0.6f;  // its middle is stretched, so that a dogfight and a far blip both show
void draw_radar(Canvas& canvas, const SceneFrame& frame);

// scores.cpp
struct Standings {
  Scoreboard board;
  std::string hostname;
  std::string hud_line;
  Tick tick;
  int tick_rate;
  bool plays = false;  // the board's own row is the watcher's, and not a followed pilot's

  static Standings of(const Session& session);
};
void draw_round(Canvas& canvas, const Rect& area, const Standings& standings);
// Returns the part of the screen that it covers.
Rect draw_scores(Canvas& canvas, const Standings& standings);

void draw_help(Canvas& canvas, const Keys& keys, const Session* session);

}  // namespace fogline
