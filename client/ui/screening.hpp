// A recording being watched: its playback, the camera, and whether the truth is shown.
#pragma once

#include <cstdint>
#include <vector>

#include "client/core/contacts.hpp"
#include "client/playback/scenes.hpp"
#include "client/render/camera.hpp"
#include "client/ui/keys.hpp"

namespace fogline {

class Screening {
 public:
  // The first two follow a pilot. `wide` stands well back for the truth, and is otherwise the same as
  // `close`.
  enum class Framing : std::uint8_t { wide, close, free };

  // What the watcher holds, for the free camera.
  struct Steering {
    Stick stick{};
    glm::vec2 turn_deg{};
  };

  explicit Screening(Recording recording) : playback(std::move(recording)) {}

  // For a press of a key or a button. It may change the view.
  Result<> act(Action action, View& view);
  // Once a frame, after the playback has moved. `elapsed_s` is real time.
  void compose(float elapsed_s, const Steering& steering, View view, float fov_deg);

  // All as last composed.
  const Scene& scene() const { return shows_all() ? whole_ : seen_; }
  const Scene& seen() const { return seen_; }  // by the pilot, whatever is shown
  const Camera& camera() const { return camera_; }
  std::span<const Contact> contacts() const { return contacts_; }  // of `scene`
  std::span<const Disclosure> craft() const { return craft_; }     // empty unless the truth shows
  float truth_shown() const;                                       // from 0 to 1, as the fog lifts
  bool is_settled() const { return lifted_ == (truth ? 1.0f : 0.0f); }
  bool is_free() const { return framing == Framing::free || playback.followed() == nobody; }
  bool stands_back() const { return is_free() || (framing == Framing::wide && lifted_ > 0); }

  Playback playback;
  bool truth = false;
  Framing framing = Framing::wide;

 private:
  bool shows_all() const { return is_free() || lifted_ > 0; }
  Result<> go_to_mark(int direction);
  void change_speed(int steps);
  void next_view(View& view);
  void fly_camera(float elapsed_s, const Steering& steering);
  Camera wide_camera(float fov_deg, bool jumped);

  Scene seen_;
  Scene whole_;
  std::vector<Contact> contacts_;
  std::vector<Disclosure> craft_;
  float lifted_ = 0;
  int jumps_ = 0;

  CameraOperator operator_;
  Camera camera_;
  bool camera_placed_ = false;
  // The wide camera lags behind these, or it would whirl with every turn of the craft.
  float wide_yaw_deg_ = 0;
  float wide_pitch_deg_ = 0;
  float wide_distance_m_ = 0;
  double wide_s_ = 0;
};

// How far the fog lets the eye see in a direction, up to `most_m`. It leaves out the hills.
float sight_distance_m(const FogField& fog, vec3 eye, vec3 direction, float most_m);

}  // namespace fogline
