#include "client/ui/menu.hpp"

#include <SDL_clipboard.h>

#include <array>
#include <cmath>

namespace fogline {
namespace {

constexpr std::array<std::string_view, 2> off_on{"off", "on"};
constexpr std::array<std::string_view, 4> qualities{"automatic", "low", "medium", "high"};

// Automatic, which is 0, and then each quarter.
Row render_scale_row(float& scale) {
  return {.label = "Resolution",
          .value = scale == 0 ? "automatic" : fmt::format("{:.0f}%", 100 * scale),
          .note = "Of the landscape. The HUD stays sharp.",
          .step = [&scale](int by) {
            scale = std::fmod(std::round(4 * scale) + static_cast<float>(5 + by), 5.0f) / 4;
          }};
}

}  // namespace

void Menu::turn_to(Page page, std::size_t row) {
  if (page_ == Page::home) home_list_ = list_;
  list_ = page == Page::home ? home_list_ : RowList(row);
  page_ = page;
  rebinding_.reset();
}

void Menu::open(bool as_title) {
  title_ = as_title;
  copied_ = false;
  if (page_ == Page::home) list_ = RowList();
}

bool Menu::back() {
  if (page_ == Page::trust) message_.clear();
  if (page_ == Page::home) return std::exchange(title_, false);
  turn_to(Page::home);
  return true;
}

void Menu::set_message(std::string message) {
  message_ = std::move(message);
  doubted_password_.clear();
  if (page_ == Page::trust) turn_to(Page::home);
}

void Menu::ask_password(std::string address) {
  join_.ask_password(std::move(address));
  turn_to(Page::join, JoinPage::password_row);
}

void Menu::ask_trust(std::string address, std::string password) {
  doubted_address_ = std::move(address);
  doubted_password_ = std::move(password);
  turn_to(Page::trust);
}

bool Menu::take_key(SDL_Scancode key) {
  if (!rebinding_) return false;
  const Action action = *std::exchange(rebinding_, std::nullopt);
  if (preferences_.keys.action_of(key) != Action::menu) preferences_.keys.bind(action, key);
  return true;
}

bool Menu::handle(const SDL_Event& event, Session* session) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONDOWN) rebinding_.reset();
  if (!list_.handle(event, rows(session))) return back();
  if (next_) {
    turn_to(*std::exchange(next_, std::nullopt));
    title_ = false;
  }
  return !std::exchange(resumed_, false);
}

Rows Menu::rows(Session* session) {
  Rows rows;
  if (page_ == Page::home) return home_rows(session);
  if (page_ == Page::trust) return trust_rows();
  if (page_ == Page::match) rows = match_.rows(hooks_, session, [this] { resumed_ = true; });
  if (page_ == Page::join) rows = join_.rows(hooks_, preferences_);
  if (page_ == Page::recordings) rows = recordings_.rows(hooks_);
  if (page_ == Page::settings) rows = settings_rows();
  if (page_ == Page::keys) rows = key_rows();
  rows.push_back({.label = "Back", .choose = [this] { next_ = Page::home; }});
  return rows;
}

void Menu::add_match_rows(Rows& rows, const Session& session) {
  const auto command = [this](const char* text) {
    return [this, text] { hooks_.run(text), resumed_ = true; };
  };
  const int team = session.scoreboard().own.team;
  if (session.pilot_status().spectator) {
    rows.push_back({.label = "Join as a pilot", .choose = command("reconnect")});
  } else if (team != 0) {
    rows.push_back({.label = team == 1 ? "Join the Blue side" : "Join the Red side",
                    .choose = command(team == 1 ? "team blue" : "team red")});
  }
  if (!situation.addresses.empty()) {
    rows.push_back(
        {.label = copied_ ? "Copied" : "Copy the address",
         .note = "It ends in your server's fingerprint, so nobody can pose as it.",
         .choose = [this] { copied_ = SDL_SetClipboardText(situation.addresses.front().c_str()) == 0; }});
  }
}

Rows Menu::home_rows(Session* session) {
  const auto page = [this](Page next) { return [this, next] { next_ = next; }; };
  Rows rows;
  if (session != nullptr || !situation.watching.empty())
    rows.push_back({.label = title_ ? "Fly" : "Resume", .choose = [this] { resumed_ = true; }});
  if (session == nullptr) {
    rows.push_back(
        {.label = "Play", .note = "A dogfight against bots.", .choose = [this] { hooks_.run("solo"); }});
  } else {
    add_match_rows(rows, *session);
  }
  rows.push_back({.label = "New match",
                  .note = "Choose the mode, the map, the weather and the bots, or host for friends.",
                  .choose = [this, session] {
                    match_.open(session != nullptr && session->is_operator() && !situation.solo ? session
                                                                                                : nullptr);
                    next_ = Page::match;
                  }});
  rows.push_back({.label = "Join a server", .choose = page(Page::join)});
  rows.push_back({.label = "Settings", .choose = page(Page::settings)});
  rows.push_back({.label = "Keys", .choose = page(Page::keys)});
  if (session != nullptr && situation.solo) {
    const bool recorded = session->scoreboard().recorded;
    rows.push_back(
        {.label = recorded ? "Stop recording" : "Record",
         .note = "Watch it later, with the fog lifted.",
         .choose = [this, recorded] { hooks_.run(recorded ? "record stop" : "record"), resumed_ = true; }});
  }
  rows.push_back({.label = "Recordings", .choose = [this] { recordings_.open(), next_ = Page::recordings; }});
  rows.push_back({.label = "Quit", .choose = [this] { hooks_.run("quit"); }});
  return rows;
}

// The safe answer comes first and is selected, so a stray key press trusts nobody.
Rows Menu::trust_rows() {
  const auto answer = [this](bool trusted) {
    return [this, trusted] {
      if (trusted) hooks_.join(doubted_address_, doubted_password_);
      message_.clear();
      next_ = Page::home;
    };
  };
  return {{.label = "Do not join", .choose = answer(false)},
          {.label = "Trust the new key, and join", .choose = answer(true)}};
}

Rows Menu::settings_rows() {
  Preferences& set = preferences_;
  return {{.label = "Name",
           .note = "It is used from the next time that you join.",
           .field = Row::Field{&set.name, max_name_bytes}},
          slider_row("Mouse speed", fmt::format("{:.2f}", set.mouse), set.mouse, 0.1f, 5, true),
          choice_row("Invert up and down", set.invert, off_on),
          choice_row("Aim assist", set.aim_assist, off_on,
                     "It steadies the aim of keys and gamepads while you fire."),
          slider_row("Volume", fmt::format("{:.0f}%", 100 * set.volume), set.volume, 0, 1),
          slider_row("Field of view", fmt::format("{:.0f}°", set.fov), set.fov, 30, 120),
          choice_row("Quality", set.quality, qualities, "None changes the range of view."),
          render_scale_row(set.render_scale)};
}

Rows Menu::key_rows() {
  const Keys::Labels labels = preferences_.keys.labels();
  Rows rows;
  // The menu's own key stays, so that there is always a way back here.
  for (std::size_t i = 0; i < static_cast<std::size_t>(Action::menu); ++i) {
    const auto action = static_cast<Action>(i);
    rows.push_back(
        {.label = std::string(actions[i].help),
         .value = rebinding_ == action ? "press a key" : labels[action],
         .note = actions[i].button.empty() ? "" : fmt::format("On a gamepad: {}", actions[i].button),
         .choose = [this, action] { rebinding_ = action; }});
  }
  rows.push_back({.label = "Reset all", .choose = [this] { preferences_.keys = {}; }});
  return rows;
}

}  // namespace fogline
