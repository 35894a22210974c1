#include "client/ui/interface.hpp"

#include <algorithm>
#include <array>

namespace fogline {

Interface::Interface(Preferences& preferences, const Console& console, const MenuHooks& hooks)
    : menu(preferences, hooks),
      preferences_(preferences),
      run_(hooks.run),
      console_(console, hooks.run),
      fog_panel_(hooks.run),
      watch_screen_(hooks.run),
      text_input_(std::bind_front(&Interface::opens_field, this)) {}

bool Interface::typing() const {
  return focus_ == Focus::console || focus_ == Focus::chat || focus_ == Focus::team_chat ||
         (focus_ == Focus::menu && menu.typing());
}

// The console's key also counts while the console is open, since it repeats if it is held.
bool Interface::opens_field(SDL_Scancode key) const {
  const auto action = preferences_.keys.action_of(key);
  return (action == Action::console && (focus_ == Focus::console || !typing())) ||
         ((action == Action::chat || action == Action::team_chat) &&
          (focus_ == Focus::flight || menu.is_title()));
}

void Interface::set_focus(Focus focus) {
  const Focus before = std::exchange(focus_, focus);
  if (before == focus) return;
  just_opened_ = true;
  help = false;
  swallow_text_ = true;  // the key that opened a field is not typed into it
  chat_ = ChatLine(focus == Focus::team_chat);
  if (before == Focus::menu) menu.close();
  if (focus == Focus::menu) menu.open();
}

void Interface::show_title() {
  set_focus(Focus::menu);
  menu.open(true);
}

void Interface::leave_title() {
  if (menu.is_title()) set_focus(Focus::flight);
}

void Interface::escape() {
  if (std::exchange(help, false) || (focus_ == Focus::menu && menu.back())) return;
  set_focus(focus_ == Focus::flight ? Focus::menu : Focus::flight);
}

// The title keeps only what it needs to walk its list. Any other key of the game's, or a click beside the
// list, takes off and also does what it always does.
bool Interface::ends_title(const SDL_Event& event) const {
  if (event.type == SDL_MOUSEBUTTONDOWN) return !menu.covers({event.button.x, event.button.y});
  if (event.type != SDL_KEYDOWN) return false;
  const SDL_Scancode key = event.key.keysym.scancode;
  const auto action = preferences_.keys.action_of(key);
  constexpr std::array walking{SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN};
  return action && *action < Action::screenshot && std::ranges::count(walking, key) == 0;
}

bool Interface::is_the_games(SDL_Scancode key) const {
  const auto action = preferences_.keys.action_of(key);
  return focus_ == Focus::flight || action >= Action::screenshot || opens_field(key) ||
         (action == Action::help && !typing()) || (action == Action::fog_panel && focus_ == Focus::fog_panel);
}

// Returns false if the part with the focus has closed.
bool Interface::pass_to_focus(const SDL_Event& event, GameClient* client) {
  switch (focus_) {
    case Focus::menu:
      return help || menu.handle(event, client != nullptr ? &client->session() : nullptr);
    case Focus::console:
      console_.handle(event);
      return true;
    case Focus::chat:
    case Focus::team_chat:
      return chat_.handle(event, run_);
    case Focus::fog_panel:
      return client != nullptr && fog_panel_.handle(event, *client);
    default:
      return true;
  }
}

bool Interface::handle(const SDL_Event& event, GameClient* client) {
  const bool key = event.type == SDL_KEYDOWN;
  const bool button = event.type == SDL_CONTROLLERBUTTONDOWN;
  if (key || button) gamepad_ = button;
  if (event.type == SDL_KEYUP || (key && event.key.repeat == 0)) swallow_text_ = false;
  if (menu.is_title() && ends_title(event)) leave_title();
  if (key && focus_ == Focus::menu && event.key.repeat == 0 && menu.take_key(event.key.keysym.scancode))
    return true;
  if (focus_ == Focus::flight && watch_screen_.handle(event)) return true;
  if (focus_ == Focus::flight || (key && is_the_games(event.key.keysym.scancode)) ||
      (button && event.cbutton.button == SDL_CONTROLLER_BUTTON_START))
    return false;
  if (event.type == SDL_TEXTINPUT && swallow_text_) return true;
  if (!pass_to_focus(event, client)) set_focus(Focus::flight);
  return key || button || event.type == SDL_MOUSEBUTTONDOWN;
}

void Interface::show(const Notice& notice, double now_s) {
  console_.print(notice);
  if (notice.text.find('\n') == std::string::npos && notice.text.size() <= max_text_bytes)
    feed_.add(notice, now_s);
}

void Interface::draw_match(GameClient& client, const Camera& camera, std::span<const Contact> contacts,
                           const HudLayout& layout, double now_s) {
  const bool chatting = focus_ == Focus::chat || focus_ == Focus::team_chat;
  const Keys::Labels keys = preferences_.keys.labels(gamepad_);
  const std::vector<PlacedWaypoint> waypoints = waypoints_of(client);
  const HudFrame frame{{client.scene(), camera, contacts, waypoints, client.session().objectives(),
                        client.draw_time(), layout},
                       client,
                       keys};
  if (focus_ == Focus::fog_panel) {
    if (hud && net_map) hud_.draw_net_map(canvas_, frame);
    const float left = FogPanel::place(canvas_).to.x + 0.5f * canvas_.em();
    if (hud) feed_.draw_messages(canvas_, {{left, layout.messages.from.y}, layout.tools.to}, now_s);
    return;
  }
  if (scores || (hud && !client.session().scoreboard().result.empty())) {
    Rect beside = layout.messages;
    beside.to.x = draw_scores(canvas_, Standings::of(client.session())).from.x - 0.5f * canvas_.em();
    if (!layout.compact) feed_.draw_messages(canvas_, beside, now_s, chatting);
    return;
  }
  if (!hud) return;
  hud_.draw_panels(canvas_, frame, {net_map, figures});
  feed_.draw_messages(canvas_, layout.messages, now_s, chatting);
  feed_.draw_kills(canvas_, layout.kills, now_s);
  feed_.draw_banner(canvas_, layout.banner, now_s);
  canvas_.beneath([&] { hud_.draw_marks(canvas_, frame); });
}

void Interface::draw_fog_panel(GameClient* client) {
  if (client == nullptr || !client->session().is_operator()) {
    set_focus(Focus::flight);
    return;
  }
  if (std::exchange(just_opened_, false)) fog_panel_.open(client->session());
  fog_panel_.draw(canvas_, *client);
}

Canvas& Interface::draw(vec2 pixels, GameClient* client, const Camera& camera,
                        std::span<const Contact> contacts, std::string_view status, double now_s,
                        const Screening* screening) {
  canvas_.begin(pixels);
  Session* session = client != nullptr ? &client->session() : nullptr;
  net_map &= session == nullptr || session->is_operator();
  const HudLayout layout(pixels, canvas_.em(), net_map);
  if (focus_ == Focus::fog_panel && !help) draw_fog_panel(client);
  // One thing has the screen at a time, so nothing is written over anything else.
  const bool shows_timeline = screening != nullptr && hud && !help && !scores && focus_ != Focus::menu;
  if (!shows_timeline) watch_screen_.hide();
  if (help && screening != nullptr) {
    draw_watch_help(canvas_, preferences_.keys.labels());
  } else if (help) {
    draw_help(canvas_, preferences_.keys, session);
  } else if (focus_ == Focus::menu) {
    const Rect free = menu.draw(canvas_, session);
    if (!layout.compact && !menu.is_title())
      feed_.draw_messages(
          canvas_, free.part(anchor::right, {std::min(free.width(), layout.messages.width()), free.height()}),
          now_s);
  } else if (client != nullptr) {
    draw_match(*client, camera, contacts, layout, now_s);
  } else if (shows_timeline) {
    watch_screen_.draw(canvas_, *screening, preferences_.keys.labels(), feed_, now_s);
  } else if (screening != nullptr && scores) {
    draw_watch_scores(canvas_, *screening);
  }
  if (hud)
    draw_label(canvas_, canvas_.screen(), focus_ == Focus::menu ? vec2(0.95f) : vec2(0.5f, 0.42f), ink::white,
               status, type::figure);
  if (focus_ == Focus::chat || focus_ == Focus::team_chat)
    chat_.draw(canvas_, {{layout.messages.from.x, layout.prompt.from.y}, layout.prompt.to});
  if (focus_ == Focus::console) console_.draw(canvas_);
  TextInput::follow(typing());
  return canvas_;
}

}  // namespace fogline
