// Messages that show for a moment: chat and replies, the kill feed, and banners.
#pragma once

#include <deque>
#include <string>

#include "client/ui/theme.hpp"
#include "common/protocol/messages.hpp"

namespace fogline {

struct ColoredLine {
  std::string text;
  Color color;
};

// As it is shown, in the feed and in the console.
ColoredLine line_of(const Notice& notice);

class Feed {
 public:
  void add(const Notice& notice, double now_s);
  // With `recall`, as while the player types, messages show however old they are.
  void draw_messages(Canvas& canvas, Rect area, double now_s, bool recall = false) const;
  void draw_kills(Canvas& canvas, Rect area, double now_s) const;
  void draw_banner(Canvas& canvas, Rect area, double now_s) const;

 private:
  struct Item {
    ColoredLine line;
    double added_s;

    Color color(double now_s, double life_s) const;
  };

  std::deque<Item> messages_;  // the newest first
  std::deque<Item> kills_;
  std::deque<Item> banners_;
};

}  // namespace fogline
