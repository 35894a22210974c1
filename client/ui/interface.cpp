#include "client/ui/interface.hpp"

namespace fogline {

Interface::Interface(SDL_Window* window, Preferences& preferences, const Console& console, Menu::Hooks hooks)
    : menu(preferences, hooks),
      preferences_(preferences),
      run_(std::move(hooks.run)),
      gui_(window),
      console_(console),
      text_input_(std::bind_front(&Interface::opens_field, this)) {}

bool Interface::typing() const {
  return focus_ == Focus::console || focus_ == Focus::chat ||
         (focus_ != Focus::flight && ImGui::GetIO().WantTextInput);
}

// The console's key also counts while the console is open, since it repeats if it is held.
bool Interface::opens_field(SDL_Scancode key) const {
  const auto action = preferences_.keys.action_of(key);
  return (action == Action::console && (focus_ == Focus::console || !typing())) ||
         (action == Action::chat && focus_ == Focus::flight);
}

void Interface::set_focus(Focus focus) {
  if (std::exchange(focus_, focus) == focus) return;
  just_opened_ = true;
  swallow_text_ = true;  // the key that opened a field is not typed into it
  console_.clear_chat();
  menu.opened();
}

bool Interface::handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN) {
    const auto action = preferences_.keys.action_of(event.key.keysym.scancode);
    if (event.key.repeat == 0) swallow_text_ = false;
    if (focus_ == Focus::menu && menu.take_key(event.key.keysym.scancode)) return true;
    const bool always =
        action == Action::menu || action == Action::screenshot || action == Action::fullscreen;
    const bool toggles = opens_field(event.key.keysym.scancode) ||
                         (action == Action::fog_panel && focus_ == Focus::fog_panel && !typing());
    if (focus_ == Focus::flight || always || toggles) return false;
  }
  if (event.type == SDL_TEXTINPUT && (swallow_text_ || focus_ == Focus::flight)) return true;
  gui_.handle(event);
  return event.type == SDL_KEYDOWN;
}

void Interface::show(const Notice& notice, double now_s) {
  console_.print(notice.text);
  if (notice.text.find('\n') == std::string::npos && notice.text.size() <= max_text_bytes)
    feed_.add(notice, now_s);
}

void Interface::draw_hud(const Canvas& canvas, const HudFrame& frame) {
  const Session& session = frame.client.session();
  gunsight_.draw(canvas, frame);
  instruments_.draw(canvas, frame);
  draw_round(canvas, session);
  net_map &= session.is_operator();
  net_map ? draw_net_map(canvas, frame) : draw_radar(canvas, frame);
}

// Returns false if the window with the focus has closed.
bool Interface::draw_focus(GameClient* client) {
  const bool opening = std::exchange(just_opened_, false);
  switch (focus_) {
    case Focus::menu:
      return menu.draw(client != nullptr ? &client->session() : nullptr);
    case Focus::console:
      console_.draw(run_);
      return true;
    case Focus::chat:
      return console_.draw_chat(run_);
    case Focus::fog_panel:
      if (client == nullptr || !client->session().is_operator()) return false;
      if (opening) fog_panel_.open(client->session());
      return fog_panel_.draw(*client, run_);
    default:
      return true;
  }
}

void Interface::draw(GameClient* client, const Camera& camera, std::span<const Contact> contacts,
                     std::string_view status, double now_s) {
  gui_.begin_frame(focus_ != Focus::flight, focus_ == Focus::console || focus_ == Focus::chat);
  const Canvas canvas;
  if (hud) {
    if (client != nullptr) draw_hud(canvas, {*client, camera, contacts, preferences_.keys});
    feed_.draw(canvas, now_s);
    canvas.label(canvas.size * vec2(0.5f, 0.4f), {0.5f, 0.5f}, ink::white, status, true);
  }
  if (scores && client != nullptr) draw_scores(canvas, client->session());
  if (help) draw_help(canvas, preferences_.keys);
  if (!draw_focus(client)) set_focus(Focus::flight);
  Gui::end_frame();
  TextInput::follow(typing());
}

}  // namespace fogline
