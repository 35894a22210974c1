// What the interactive windows share.
#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "client/core/session.hpp"

namespace fogline {

// The windows act only by running console commands.
using RunCommand = std::function<void(std::string)>;

inline constexpr ImGuiWindowFlags plain_window =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

// `at` and `anchor` are fractions of the screen and of the window. The width is in lines of text.
void place_next_window(ImVec2 at, ImVec2 anchor, float width_em, float height = 0);

using TextCallback = std::function<void(ImGuiInputTextCallbackData&)>;
bool input_text(const char* label, std::string& text, std::size_t max_bytes, ImGuiInputTextFlags flags = 0,
                const char* hint = "", TextCallback callback = {});
// Wrapped, and never taken for a format or an id, so it is safe for what others wrote.
void plain_text(std::string_view text, ImVec4 color = {1, 1, 1, 1});

// The names with which a listing command's reply ends, such as the server's maps.
class Listing {
 public:
  void ask(Session& session, std::string command) { ticket_ = session.command(std::move(command)); }
  std::vector<std::string> names() const;
  // A row of buttons, each of which runs `command` with its name.
  void buttons(const std::string& command, std::string_view current, const RunCommand& run) const;

 private:
  Session::Ticket ticket_;
};

}  // namespace fogline
