// An operator's controls for the fog. Each sends an ordinary console command.
#pragma once

#include <string>

#include "client/core/game_client.hpp"
#include "client/ui/listing.hpp"
#include "client/ui/rows.hpp"

namespace fogline {

class FogPanel {
 public:
  explicit FogPanel(RunCommand run) : run_(std::move(run)) {}

  void open(Session& session) {
    presets_.ask(session, "fog preset");
    held_until_s_ = 0;
  }
  // Returns false when it is closed.
  bool handle(const SDL_Event& event, const GameClient& client);
  void draw(Canvas& canvas, const GameClient& client);
  static Rect place(const Canvas& canvas);

 private:
  Rows rows(const GameClient& client);
  void change(const std::string& words) const;

  RunCommand run_;
  RowList list_;
  Listing presets_;
  std::string preset_ = "choose";
  float fade_s_ = 2;
  float range_m_ = 0;
  vec3 color_{};
  // The sliders follow the fog, except from when one is touched until its fade is over.
  double held_until_s_ = 0;
  bool closed_ = false;
};

}  // namespace fogline
