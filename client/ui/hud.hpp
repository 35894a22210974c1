// What is drawn over the world while flying.
#pragma once

#include <span>

#include "client/core/contacts.hpp"
#include "client/core/game_client.hpp"
#include "client/render/camera.hpp"
#include "client/ui/canvas.hpp"
#include "client/ui/keys.hpp"

namespace fogline {

struct HudFrame {
  const GameClient& client;
  const Camera& camera;
  std::span<const Contact> contacts;
  const Keys& keys;
};

// Speed, height, heading, the fog, the link and the keys.
class Instruments {
 public:
  void draw(const Canvas& canvas, const HudFrame& frame);

 private:
  double second_began_s_ = 0;
  std::size_t bytes_then_ = 0;
  int frames_ = 0;
  double bytes_per_s_ = 0;
  double frames_per_s_ = 0;
};

// The sight, name tags, the lead indicator, health, the shield and hit feedback.
class Gunsight {
 public:
  void draw(const Canvas& canvas, const HudFrame& frame);

 private:
  double hit_s_ = -1;
  double hurt_s_ = -1;
};

void draw_radar(const Canvas& canvas, const HudFrame& frame);
// All that this client has received, seen or not. That is more than a player should know, so it is for
// operators.
void draw_net_map(const Canvas& canvas, const HudFrame& frame);
void draw_round(const Canvas& canvas, const Session& session);
void draw_scores(const Canvas& canvas, const Session& session);
void draw_help(const Canvas& canvas, const Keys& keys);

std::string distance_text(float metres);
// Says that the server has limited the range, and why. Empty while it has not.
std::string range_limit_text(const GameClient& client);

}  // namespace fogline
