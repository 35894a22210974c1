// The console in the window, and the line for chat.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "client/ui/widgets.hpp"
#include "common/console/console.hpp"

namespace fogline {

class ConsoleWindow {
 public:
  explicit ConsoleWindow(const Console& console) : console_(console) {}

  void print(std::string_view text);
  void draw(const RunCommand& run);
  // Returns false once the message is sent.
  bool draw_chat(const RunCommand& run);
  void clear_chat() { chat_.clear(); }

 private:
  void edit(ImGuiInputTextCallbackData& field);

  const Console& console_;
  std::deque<std::string> lines_;
  bool scroll_ = false;
  std::string typed_;
  std::string chat_;
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;
};

}  // namespace fogline
