// All that is drawn over the world, and which part of it has the keyboard. It needs no window.
#pragma once

#include <SDL_events.h>

#include <cstdint>

#include "client/ui/chat_line.hpp"
#include "client/ui/console_window.hpp"
#include "client/ui/fog_panel.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/text_input.hpp"
#include "client/ui/watch_screen.hpp"

namespace fogline {

// `client` is null throughout unless there is a scene.
class Interface {
 public:
  enum class Focus : std::uint8_t { flight, menu, console, chat, team_chat, fog_panel };

  Interface(Preferences& preferences, const Console& console, const MenuHooks& hooks);

  Focus focus() const { return focus_; }
  void set_focus(Focus focus);
  void toggle(Focus focus) { set_focus(focus_ == focus ? Focus::flight : focus); }
  void show_title();
  void leave_title();
  // What the menu's key does: it closes whatever is open, a step at a time, or else opens the menu.
  void escape();
  // The pointer's events must be in pixels. Returns true if the event was used up, and so is not the game's.
  bool handle(const SDL_Event& event, GameClient* client);

  // Puts text in the console, and briefly on the screen.
  void show(const Notice& notice, double now_s);
  // `status` says why there is no scene, or what it is waiting for. A `screening` takes the client's place.
  Canvas& draw(vec2 pixels, GameClient* client, const Camera& camera, std::span<const Contact> contacts,
               std::string_view status, double now_s, const Screening* screening = nullptr);

  Menu menu;
  bool hud = true;
  bool net_map = false;
  bool figures = false;
  bool help = false;
  bool scores = false;

 private:
  bool typing() const;
  bool opens_field(SDL_Scancode key) const;
  bool ends_title(const SDL_Event& event) const;
  bool is_the_games(SDL_Scancode key) const;
  bool pass_to_focus(const SDL_Event& event, GameClient* client);
  void draw_match(GameClient& client, const Camera& camera, std::span<const Contact> contacts,
                  const HudLayout& layout, double now_s);
  void draw_fog_panel(GameClient* client);

  Preferences& preferences_;
  RunCommand run_;
  Canvas canvas_;
  Hud hud_;
  Feed feed_;
  ConsoleWindow console_;
  ChatLine chat_;
  FogPanel fog_panel_;
  WatchScreen watch_screen_;
  Focus focus_ = Focus::flight;
  bool just_opened_ = false;
  bool swallow_text_ = false;
  bool gamepad_ = false;  // was used last, so the HUD names its buttons
  TextInput text_input_;
};

}  // namespace fogline
