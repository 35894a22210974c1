// The game's client without its window: packets, time and a stick go in; packets and a scene come out.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>

#include "client/core/feedback.hpp"
#include "client/core/followed_craft.hpp"
#include "client/core/launches.hpp"
#include "client/core/predictor.hpp"
#include "client/core/scene.hpp"
#include "client/core/session.hpp"
#include "client/core/stick.hpp"
#include "client/core/tick_clock.hpp"
#include "client/core/timeline.hpp"
#include "client/core/tracers.hpp"
#include "common/world/terrain_source.hpp"

namespace fogline {

class GameClient {
 public:
  GameClient(Identity identity, Send send, std::shared_ptr<TerrainSource> terrains);

  // Returns what a snapshot brought, which holds until the next call.
  Replica::News receive(Channel channel, Bytes bytes);
  // Once a frame.
  void update(double now_s, const Stick& stick);

  // A turn in degrees, as from a mouse. The craft makes it as fast as it can.
  void turn_by(glm::vec2 yaw_and_pitch_deg);
  // One of `pressed_tools`.
  void press(Tool tool) { pressed_.press(tool); }

  Session& session() { return session_; }
  const Session& session() const { return session_; }

  // The rest is valid once there is a scene.
  bool has_scene() const { return scene_.terrain != nullptr && flight_ && flight_->predictor.tick() >= 0; }
  const Scene& scene() const { return scene_; }
  // While it follows another pilot, the scene's own craft and these three are theirs.
  bool is_following() const { return flight_->followed.is_active(); }
  const OwnState& status() const {
    return is_following() ? flight_->followed.status() : flight_->predictor.status();
  }
  float energy() const { return craft().energy(); }
  bool boosting() const { return craft().boosting; }
  const Fog& fog() const { return flight_->timeline.conditions().fog; }
  // `unlimited_m`, unless the server is overloaded and lets nobody see further than this.
  float range_limit_m() const { return flight_->timeline.conditions().range_limit_m; }
  Feedback feedback() const { return feedback_; }
  vec3 home() const { return home_; }
  double round_trip_s() const { return flight_->clock.round_trip_s(); }
  double draw_time() const { return flight_->clock.draw_time(); }  // the tick that others are drawn at
  bool changing_map() const { return next_terrain_.has_value(); }
  bool fading_in() const { return flight_->timeline.fading_in(); }

 private:
  struct Flight {
    explicit Flight(int tick_rate) : clock(tick_rate), predictor(tick_rate), timeline(tick_rate) {}

    TickClock clock;
    Predictor predictor;
    Timeline timeline;
    FollowedCraft followed{};
    Tracers tracers{};
    Launches launches{};
    double flash_until_s = 0;
  };

  struct NextTerrain {
    Map map;
    std::string checksum;
    TerrainFuture terrain;
  };

  const Craft& craft() const { return is_following() ? status().craft : flight_->predictor.craft(); }
  Result<> follow_map();
  Controls next_controls(const Stick& stick);
  int predict(const Stick& stick);
  void show_use(ToolSet used, const Craft& before);
  void ride_along(Feedback feedback);
  void add_carried();
  void compose(double now_s);

  Session session_;
  std::shared_ptr<TerrainSource> terrains_;
  std::optional<Flight> flight_;
  std::optional<Tick> correction_;  // the tick of an own state that the predictor has not had yet
  std::string terrain_text_;
  std::optional<NextTerrain> next_terrain_;
  Scene scene_;
  Feedback feedback_;
  vec3 home_{};
  double own_time_ = 0;
  Tick acknowledged_ = 0;

  glm::vec2 turn_left_deg_{};
  bool trigger_pulled_ = false;
  Controls pressed_;
  Presses flown_presses_{};
};

}  // namespace fogline
