#include "client/ui/menu.hpp"

#include <charconv>

#include "common/base/text.hpp"

namespace fogline {
namespace {

const ImVec4 quiet{0.7f, 0.75f, 0.82f, 1};
const ImVec4 notice{1, 0.78f, 0.25f, 1};

constexpr std::size_t max_address_bytes = 300;  // the longest host name, a port and a fingerprint

bool wide_button(const char* label) {
  return ImGui::Button(label, {-1, 2.2f * ImGui::GetFontSize()});
}

void checkbox(const char* label, int& value) {
  bool on = value != 0;
  ImGui::Checkbox(label, &on);
  value = on ? 1 : 0;
}

template <typename Page>
void tab(const char* label, bool select, Page page) {
  if (!ImGui::BeginTabItem(label, nullptr, select ? ImGuiTabItemFlags_SetSelected : 0)) return;
  ImGui::Spacing();
  page();
  ImGui::EndTabItem();
}

}  // namespace

bool Menu::draw(Session* session) {
  bool stay = true;
  place_next_window({0.5f, 0.12f}, {0.5f, 0}, 34);
  ImGui::Begin("menu", nullptr, plain_window);
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
  ImGui::TextUnformatted("Fogline");
  ImGui::PopFont();
  if (!message_.empty()) plain_text(message_, notice);
  if (doubted_) {
    trust_page();
  } else if (ImGui::BeginTabBar("pages")) {
    tab("Play", false, [&] { stay = play_page(session); });
    tab("Join", asking_password_, [&] { join_page(); });
    tab("Match", false, [&] { match_page(session); });
    tab("Settings", false, [&] { settings_page(); });
    tab("Keys", false, [&] { keys_page(); });
    ImGui::EndTabBar();
  }
  ImGui::End();
  return stay;
}

bool Menu::play_page(const Session* session) const {
  const bool resume = session != nullptr && wide_button("Resume");
  ImGui::SetItemDefaultFocus();
  if (wide_button("New game against bots")) hooks_.run("solo");
  if (wide_button("Host a game on the network")) hooks_.run("host");
  if (wide_button("Quit")) hooks_.run("quit");
  return !resume;
}

void Menu::set_message(std::string message) {
  message_ = std::move(message);
  doubted_.reset();
}

void Menu::ask_trust(std::string address, std::string password) {
  doubted_ = {std::move(address), std::move(password)};
}

// The safe answer comes first and has the focus, so a stray key press trusts nobody.
void Menu::trust_page() {
  const bool refused = wide_button("Do not join");
  ImGui::SetItemDefaultFocus();
  const bool trusted = wide_button("Trust the new key, and join");
  if (trusted) hooks_.join(doubted_->address, doubted_->password);
  if (refused || trusted) set_message({});
}

void Menu::ask_password(std::string address) {
  address_ = std::move(address);
  password_.clear();
  asking_password_ = true;
}

void Menu::join_page() {
  constexpr ImGuiInputTextFlags enter = ImGuiInputTextFlags_EnterReturnsTrue;
  bool join = input_text("address", address_, max_address_bytes, enter | ImGuiInputTextFlags_CharsNoBlank,
                         "HOST or HOST:PORT");
  if (std::exchange(asking_password_, false)) ImGui::SetKeyboardFocusHere();
  join |= input_text("password", password_, 200, enter | ImGuiInputTextFlags_Password,
                     "only for a private server");
  join |= wide_button("Join");
  if (!preferences_.recent.empty()) plain_text("Recent servers", quiet);
  for (const std::string& address : preferences_.recent) {
    if (ImGui::Button(address.c_str(), {12 * ImGui::GetFontSize(), 0})) {
      // What was typed for another server is not for this one to check.
      if (std::exchange(address_, address) != address) password_.clear();
      join = true;
    }
    ImGui::SameLine();
    plain_text(hooks_.describe_server(address), quiet);
  }
  if (join && !address_.empty()) hooks_.join(address_, std::exchange(password_, {}));
}

void Menu::match_page(Session* session) {
  if (session == nullptr || !session->is_operator()) {
    plain_text(session == nullptr ? "Start or join a game first."
                                  : "Only operators run the match. Ask the admin to 'op' you, or use 'login "
                                    "PASSWORD' in the console.",
               quiet);
    return;
  }
  if (!std::exchange(listed_, true)) {
    modes_.ask(*session, "mode");
    maps_.ask(*session, "map");
    bots_reply_ = session->command("bots");
  }
  if (bots_reply_ && *bots_reply_) {
    const std::string reply = (*std::exchange(bots_reply_, nullptr))->value_or("");
    std::from_chars(reply.data() + (reply.find(' ') + 1), reply.data() + reply.size(), bots_);
  }
  plain_text("Mode", quiet);
  modes_.buttons("mode", session->scoreboard().mode, hooks_.run);
  plain_text("Map", quiet);
  const std::string& map = session->replica().configstrings()[cs_map];
  maps_.buttons("map", map.substr(0, map.rfind(' ')), hooks_.run);
  ImGui::Spacing();
  ImGui::SliderInt("bots", &bots_, 0, 32);
  if (ImGui::IsItemDeactivatedAfterEdit()) hooks_.run(fmt::format("bots {}", bots_));
  if (wide_button("Restart the round")) hooks_.run("restart");
  if (wide_button("Fog panel")) hooks_.run("fogpanel on");
}

void Menu::settings_page() {
  constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;
  input_text("name", preferences_.name, max_name_bytes);
  ImGui::SliderFloat("mouse speed", &preferences_.mouse, 0.1f, 5, "%.2f",
                     clamped | ImGuiSliderFlags_Logarithmic);
  ImGui::SliderFloat("volume", &preferences_.volume, 0, 1, "%.2f", clamped);
  ImGui::SliderFloat("field of view", &preferences_.fov, 30, 120, "%.0f°", clamped);
  ImGui::Combo("quality", &preferences_.quality, "automatic\0low\0medium\0high\0");
  checkbox("invert up and down", preferences_.invert);
  checkbox("aim assist for keys and gamepads", preferences_.aim_assist);
  plain_text("A new name is used from the next time that you join.", quiet);
}

void Menu::keys_page() {
  const float em = ImGui::GetFontSize();
  const Keys::Labels labels = preferences_.keys.labels();
  // The menu's own key stays, so that there is always a way back here.
  for (std::size_t i = 0; i < static_cast<std::size_t>(Action::menu); ++i) {
    const auto action = static_cast<Action>(i);
    if (i % 2 == 1) ImGui::SameLine(17 * em);
    const std::string label = rebinding_ == action ? "press a key" : labels[action];
    if (ImGui::Button(fmt::format("{} ###key{}", label, i).c_str(), {6.5f * em, 0})) rebinding_ = action;
    ImGui::SameLine();
    plain_text(actions[i].help);
  }
  ImGui::SameLine(17 * em);
  if (ImGui::Button("Reset all", {6.5f * em, 0})) preferences_.keys = {};
}

bool Menu::take_key(SDL_Scancode key) {
  if (!rebinding_) return false;
  const Action action = *std::exchange(rebinding_, std::nullopt);
  if (preferences_.keys.action_of(key) != Action::menu) preferences_.keys.bind(action, key);
  return true;
}

}  // namespace fogline
