// Messages that show for a moment: chat and replies, the kill feed, and banners.
#pragma once

#include <deque>

#include "client/ui/canvas.hpp"
#include "common/protocol/messages.hpp"

namespace fogline {

class Feed {
 public:
  void add(Notice notice, double now_s);
  void draw(const Canvas& canvas, double now_s) const;

 private:
  struct Item {
    Notice notice;
    double added_s;
  };

  std::deque<Item> messages_;  // the newest first
  std::deque<Item> kills_;
  std::deque<Item> banners_;
};

}  // namespace fogline
