#include "client/ui/console_window.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr std::size_t most_lines = 400;
constexpr std::size_t most_chat_bytes = 200;

// The field keeps the keyboard for as long as its window is open.
void keep_focus() {
  if (!ImGui::IsAnyItemActive()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
}

}  // namespace

void ConsoleWindow::print(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines_.push_back(printable(text.substr(0, end), 2 * max_text_bytes));
    if (lines_.size() > most_lines) lines_.pop_front();
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  scroll_ = true;
}

void ConsoleWindow::edit(ImGuiInputTextCallbackData& field) {
  if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    const std::string_view line(field.Buf, field.CursorPos);
    const std::vector<std::string> options = console_.completions(line);
    const std::string more = completion_suffix(line, options);
    if (more.empty()) print(joined(options, "  "));
    field.InsertChars(field.CursorPos, more.c_str());
    return;
  }
  recalled_ = field.EventKey == ImGuiKey_UpArrow ? std::max<std::size_t>(recalled_, 1) - 1
                                                 : std::min(recalled_ + 1, history_.size());
  field.DeleteChars(0, field.BufTextLen);
  if (recalled_ < history_.size()) field.InsertChars(0, history_[recalled_].c_str());
}

void ConsoleWindow::draw(const RunCommand& run) {
  place_next_window({0.5f, 0}, {0.5f, 0}, 1000, 0.45f);
  ImGui::Begin("console", nullptr, plain_window | ImGuiWindowFlags_NoNav);
  ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()}, {}, ImGuiWindowFlags_NoNav);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 2));
  for (const std::string& line : lines_)
    plain_text(line, line.starts_with("error:") ? ImVec4(1, 0.6f, 0.55f, 1) : ImVec4(1, 1, 1, 1));
  ImGui::PopStyleVar();
  if (std::exchange(scroll_, false)) ImGui::SetScrollHereY(1);
  ImGui::EndChild();

  keep_focus();
  const TextCallback on_key = [this](ImGuiInputTextCallbackData& field) { edit(field); };
  const bool entered =
      input_text("##command", typed_, max_command_bytes,
                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
                     ImGuiInputTextFlags_CallbackHistory,
                 "Type a command, or 'help'", on_key);
  if (entered && !typed_.empty()) {
    const bool secret = may_hold_secret(typed_);
    print("> " + (secret ? "(not shown)" : typed_));
    if (!secret) history_.push_back(typed_);
    recalled_ = history_.size();
    run(std::exchange(typed_, {}));
  }
  ImGui::End();
}

bool ConsoleWindow::draw_chat(const RunCommand& run) {
  place_next_window({0.5f, 0.8f}, {0.5f, 0.5f}, 36);
  ImGui::Begin("chat", nullptr, plain_window | ImGuiWindowFlags_NoNav);
  keep_focus();
  const bool entered = input_text("##chat", chat_, most_chat_bytes, ImGuiInputTextFlags_EnterReturnsTrue,
                                  "Say something to everyone");
  ImGui::End();
  if (!entered || trimmed(chat_).empty()) return !entered;
  // A login that was typed in the wrong place is still a login, and not something to tell everyone.
  const std::string_view text = trimmed(chat_);
  const std::string_view first = text.substr(0, text.find(' '));
  const bool is_login = lower_case(first) == "login" || lower_case(first) == "/login";
  run(quoted(std::vector<std::string>{is_login ? "login" : "say",
                                      std::string(trimmed(text.substr(is_login ? first.size() : 0)))}));
  return false;
}

}  // namespace fogline
