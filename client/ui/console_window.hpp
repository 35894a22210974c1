// The console in the window.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "client/ui/feed.hpp"
#include "client/ui/rows.hpp"
#include "common/console/console.hpp"

namespace fogline {

class ConsoleWindow {
 public:
  ConsoleWindow(const Console& console, RunCommand run) : console_(console), run_(std::move(run)) {}

  void print(const Notice& notice);
  void handle(const SDL_Event& event);
  void draw(Canvas& canvas) const;

 private:
  void enter();
  void complete();
  void recall(bool earlier);
  void scroll(int lines_back);

  const Console& console_;
  RunCommand run_;
  std::deque<ColoredLine> lines_;  // the newest first
  std::size_t scrolled_ = 0;
  std::string typed_;
  TextField field_;
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;
};

}  // namespace fogline
