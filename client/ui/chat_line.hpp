// The line on which a player types to everyone, or to their side.
#pragma once

#include <string>

#include "client/ui/rows.hpp"

namespace fogline {

class ChatLine {
 public:
  explicit ChatLine(bool to_team = false) : to_team_(to_team) {}

  // Returns false once the message is sent.
  bool handle(const SDL_Event& event, const RunCommand& run);
  void draw(Canvas& canvas, Rect area) const;

 private:
  bool to_team_;
  std::string text_;
  TextField field_;
};

}  // namespace fogline
