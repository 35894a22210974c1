// All that is drawn over the world, and which part of it has the keyboard.
#pragma once

#include <SDL_events.h>

#include <cstdint>
#include <optional>

#include "client/ui/console_window.hpp"
#include "client/ui/feed.hpp"
#include "client/ui/fog_panel.hpp"
#include "client/ui/gui.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/text_input.hpp"

namespace fogline {

class Interface {
 public:
  enum class Focus : std::uint8_t { flight, menu, console, chat, fog_panel };

  Interface(SDL_Window* window, Preferences& preferences, const Console& console, Menu::Hooks hooks);

  Focus focus() const { return focus_; }
  void set_focus(Focus focus);
  void toggle(Focus focus) { set_focus(focus_ == focus ? Focus::flight : focus); }
  // Returns true if the event was used up, and so is not a key of the game's.
  bool handle(const SDL_Event& event);

  // Puts text in the console, and briefly on the screen.
  void show(const Notice& notice, double now_s);
  // `client` is null unless there is a scene. `status` says why not, or what it is waiting for.
  void draw(GameClient* client, const Camera& camera, std::span<const Contact> contacts,
            std::string_view status, double now_s);

  Menu menu;
  bool hud = true;
  bool net_map = false;
  bool help = false;
  bool scores = false;

 private:
  bool typing() const;
  bool opens_field(SDL_Scancode key) const;
  void draw_hud(const Canvas& canvas, const HudFrame& frame);
  bool draw_focus(GameClient* client);

  Preferences& preferences_;
  RunCommand run_;
  Gui gui_;
  Instruments instruments_;
  Gunsight gunsight_;
  Feed feed_;
  ConsoleWindow console_;
  FogPanel fog_panel_;
  Focus focus_ = Focus::flight;
  bool just_opened_ = false;
  bool swallow_text_ = false;
  TextInput text_input_;
};

}  // namespace fogline
