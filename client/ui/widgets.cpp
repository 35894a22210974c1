#include "client/ui/widgets.hpp"

#include <algorithm>

namespace fogline {
namespace {

constexpr std::size_t most_listed = 64;

}  // namespace

void place_next_window(ImVec2 at, ImVec2 anchor, float width_em, float height) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x * at.x, screen.y * at.y}, ImGuiCond_Always, anchor);
  ImGui::SetNextWindowSize({std::min(width_em * ImGui::GetFontSize(), screen.x), height * screen.y});
}

bool input_text(const char* label, std::string& text, std::size_t max_bytes, ImGuiInputTextFlags flags,
                const char* hint, TextCallback callback) {
  const auto forward = [](ImGuiInputTextCallbackData* field) {
    (*static_cast<TextCallback*>(field->UserData))(*field);
    return 0;
  };
  text.resize(max_bytes);
  const bool entered =
      ImGui::InputTextWithHint(label, hint, text.data(), max_bytes + 1, flags, forward, &callback);
  text.erase(std::min(text.find('\0'), text.size()));
  return entered;
}

void plain_text(std::string_view text, ImVec4 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.empty() ? "" : text.begin(), text.empty() ? nullptr : text.end());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

std::vector<std::string> Listing::names() const {
  if (!ticket_ || !*ticket_ || !**ticket_) return {};
  const std::string& reply = ***ticket_;
  const auto statements = parse_statements(std::string_view(reply).substr(reply.rfind(':') + 1));
  if (!statements || statements->empty()) return {};
  std::vector<std::string> words = statements->front().words;
  words.resize(std::min(words.size(), most_listed));
  return words;
}

void Listing::buttons(const std::string& command, std::string_view current, const RunCommand& run) const {
  int count = 0;
  for (const std::string& name : names()) {
    if (count++ % 4 != 0) ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Button, ImGui::GetStyleColorVec4(name == current ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    // The name came from the server, so it is quoted and can never become a command of its own.
    if (ImGui::Button(fmt::format("{}##{}", name, command).c_str(), {5.6f * ImGui::GetFontSize(), 0})) {
      run(command + " " + quoted(std::span(&name, 1)));
    }
    ImGui::PopStyleColor();
  }
}

}  // namespace fogline
