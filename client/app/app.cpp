#include "client/app/app.hpp"

#include <SDL.h>
#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "client/core/client_console.hpp"
#include "common/base/files.hpp"
#include "common/base/process.hpp"
#include "common/base/text.hpp"
#include "common/base/time.hpp"

namespace fogline {
namespace {

using Focus = Interface::Focus;

constexpr int offscreen_fps = 30;
constexpr int commands_per_frame = 100;

}  // namespace

App::App(AppOptions options)
    : options_(std::move(options)),
      preference_file_(config_folder() / "settings.cfg", preferences_),
      console_(make_client_console([this] { return flying() != nullptr ? &flying()->session() : nullptr; },
                                   [this] { quit_ = true; })),
      script_(*console_, {}, [this](const Answer& answer) { report(answer, false); }),
      typed_(*console_, {}, [this](const Answer& answer) { report(answer, true); }) {
  add_commands();
  for (const std::string& commands : options_.exec) script_.submit(commands);
}

App::Screen::Screen(Window opened, Renderer made, App& app)
    : window(std::move(opened)),
      renderer(std::move(made)),
      interface(app.preferences_, *app.console_,
                {.run = std::bind_front(&App::run_command, &app),
                 .join =
                     [&app](std::string address, std::string password) {
                       app.next_destination_ = {.address = std::move(address),
                                                .password = std::move(password)};
                     },
                 .start = [&app](std::string setup,
                                 bool host) { app.next_destination_ = app.own_game(std::move(setup), host); },
                 .describe_server = std::bind_front(&ServerList::describe, &app.servers_)}),
      devices(app.preferences_) {
  // Nobody is listening to a game that is off screen, unless they have named a driver to record it with.
  if (!app.options_.window.offscreen || std::getenv("SDL_AUDIODRIVER") != nullptr) speaker.emplace();
}

Result<> App::run() {
  const Result<> loaded = preference_file_.load();
  if (auto opened = options_.watch.empty() ? Result<>() : watch(options_.watch); !opened) return opened;
  auto window = Window::open(options_.window);
  if (!window) return failure(window);
  // First, so that the map is generated while the shaders compile.
  if (!screening_) go_to(options_.destination);
  auto renderer = Renderer::create(SDL_GL_GetProcAddress);
  if (!renderer) return failure(renderer);
  screen_.emplace(std::move(*window), std::move(*renderer), *this);
  report_trouble(loaded);
  // Whoever gave a command or a server knows what they came for. Trouble must not be hidden either.
  if (loaded && options_.exec.empty() && options_.destination.is_solo() && !options_.destination.spectate &&
      !screening_ && !options_.window.offscreen)
    screen_->interface.show_title();
  terminal_.start_reading();

  // This compiles the shaders, which can take longer than a server would wait between two frames.
  Result<> result = screen_->renderer.draw({}, {}, draw_options(false)).map([](const DrawStats&) {});
  while (result && !quit_ && !stop_signalled()) {
    const double began_s = steady_seconds();
    result = frame(began_s);
    auto_scale_.add_frame(steady_seconds() - began_s);
    wait_for_next_frame();
  }
  report_trouble(preference_file_.save_changes());
  return result;
}

Result<> App::frame(double now_s) {
  if (timedemo_) timedemo_->begin_frame();
  read_devices(now_s);
  if (next_destination_) {
    reconnection_ = {};
    go_to(*std::exchange(next_destination_, std::nullopt));
    screen_->interface.set_focus(Focus::flight);
  } else if (auto again = reconnection_.take_due(now_s)) {
    go_to(std::move(*again));
  }
  follow_pause();
  if (connection_) connection_->update(now_s, stick(now_s));
  if (auto followed = follow_visit(now_s); !followed) return followed;

  int commands = commands_per_frame;
  const auto go_on = [&] { return !quit_ && !next_destination_ && commands-- > 0; };
  typed_.run_lines([] { return std::nullopt; }, go_on);
  const auto next_line = [this] {
    std::optional<std::string> line = terminal_.take_line();
    if (line) screen_->interface.leave_title();
    return line;
  };
  if (!connection_ || arrived_ || reconnection_.under_way()) script_.run_lines(next_line, go_on);
  if (now_s >= next_save_s_) {
    next_save_s_ = now_s + 1;
    report_trouble(preference_file_.save_changes());
  }

  if (auto played = screening_ ? follow_recording(now_s) : Result<>(); !played) return played;
  screen_->interface.menu.situation.watching =
      screening_ ? printable(std::filesystem::path(screening_->playback.recording().name()).stem().string())
                 : "";

  const GameClient* client = flying();
  contacts_ = client != nullptr ? find_contacts(client->scene()) : std::vector<Contact>{};
  if (screen_->speaker) {
    const Sounds of_match = client != nullptr ? sound_selector_.hear(*client, contacts_) : Sounds{};
    screen_->speaker->play(screening_ ? sounds_of_recording() : of_match, preferences_.volume, now_s);
  }
  return draw(now_s);
}

GameClient* App::flying() {
  GameClient* client = connection_ ? connection_->client() : nullptr;
  return client != nullptr && client->has_scene() ? client : nullptr;
}

void App::read_devices(double now_s) {
  Interface& interface = screen_->interface;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    quit_ |= event.type == SDL_QUIT;
    screen_->window.pointer_to_pixels(event);
    if (interface.handle(event, flying())) continue;
    // Only the free camera takes the mouse, which is otherwise wanted for the timeline.
    if (event.type == SDL_MOUSEBUTTONDOWN && screening_ && !screening_->is_free()) continue;
    if (const auto action = screen_->devices.handle(event, interface.focus() == Focus::flight, now_s))
      act(*action);
  }
  if (!connection_ && !screening_ && interface.focus() == Focus::flight) interface.set_focus(Focus::menu);
  if (interface.focus() != Focus::flight) screen_->devices.release();
  interface.scores = screen_->devices.holds(Action::scores, now_s);
}

// A hosted game never stops, since a friend may be about to join it.
void App::follow_pause() {
  const Interface& interface = screen_->interface;
  if (flying() == nullptr || !connection_->destination().is_solo()) return;
  const bool wanted = interface.focus() == Focus::menu && !interface.menu.is_title();
  if (std::exchange(pause_asked_, wanted) != wanted) flying()->session().pause(wanted);
}

Stick App::stick(double now_s) {
  GameClient* client = flying();
  if (client == nullptr || screen_->interface.focus() != Focus::flight) return {};
  if (timedemo_ && timedemo_->is_flying()) return {.forward = 1};
  Devices& devices = screen_->devices;
  client->turn_by(devices.take_mouse_turn_deg());
  const bool assisted = preferences_.aim_assist != 0 && client->status().armed && !devices.has_mouse();
  return assisted ? with_aim_assist(devices.stick(now_s), client->scene(), contacts_) : devices.stick(now_s);
}

void App::go_to(Destination destination) {
  stop_watching();
  connection_.reset();  // first, since the last server may hold the port that the next one needs
  // A private game's server has no news that the player lacks.
  const bool hosting = destination.is_hosted();
  connection_ = std::make_unique<ServerConnection>(
      std::move(destination), options_.name.empty() ? preferences_.name : options_.name,
      [this, hosting](std::string_view line) {
        if (hosting) terminal_.log(line);
      },
      [this](std::string_view trouble) { report_trouble(fail("{}", trouble)); });
  arrived_ = false;
  pause_asked_ = false;
}

void App::arrive(const Session& session, double now_s) {
  Interface& interface = screen_->interface;
  const Destination& destination = connection_->destination();
  ever_arrived_ = true;
  terminal_.log(fmt::format("joined {} as {}", session.welcome().hostname, session.welcome().name));
  interface.menu.set_message({});
  interface.menu.situation = {.solo = destination.is_solo()};
  if (std::exchange(reconnection_, {}).under_way()) interface.set_focus(Focus::flight);
  if (!destination.address.empty() && !options_.window.offscreen)
    preferences_.remember_server(host_and_port(destination.address));
  if (!destination.is_hosted()) return;
  interface.menu.situation.addresses = invitations(destination.listen, *connection_->address().key);
  interface.show({.text = fmt::format("Friends join at {}. The menu has it too.",
                                      host_and_port(interface.menu.situation.addresses.front()))},
                 now_s);
}

Result<> App::follow_visit(double now_s) {
  if (!connection_) return {};
  Interface& interface = screen_->interface;
  GameClient* client = connection_->client();
  if (flying() != nullptr && !std::exchange(arrived_, true)) arrive(client->session(), now_s);
  for (const Notice& notice : client != nullptr ? client->session().take_notices() : std::vector<Notice>{}) {
    interface.show(notice, now_s);
    terminal_.log(notice_text(notice));
  }
  return connection_->ended() ? end_connection(now_s) : Result<>();
}

// Leads to the menu, with a question if the player can mend what went wrong. A script just fails.
Result<> App::end_connection(double now_s) {
  const std::unique_ptr<ServerConnection> ended = std::move(connection_);
  const Destination& destination = ended->destination();
  const std::string& reason = *ended->ended();
  const bool needs_password = ended->client() != nullptr && ended->client()->session().needs_password() &&
                              (ever_arrived_ || destination.password.empty());
  const std::optional<std::string>& new_key = ended->address_with_new_key();
  ever_arrived_ |= needs_password || new_key;
  if (!ever_arrived_ || options_.window.offscreen) return fail("{}", reason);

  const bool was_trying = reconnection_.under_way();
  const bool will_try = (arrived_ || was_trying) && !destination.address.empty() && ended->may_return() &&
                        reconnection_.lost(destination, now_s);
  if (will_try && was_trying) return {};
  if (!will_try) reconnection_ = {};
  const std::string news = reason + (will_try ? "; trying to reconnect" : "");
  terminal_.log("disconnected: " + news);
  screen_->interface.leave_title();
  Menu& menu = screen_->interface.menu;
  // Its advice about the flag is for scripts.
  menu.set_message("Disconnected: " + (needs_password ? reason.substr(0, reason.find(';')) : news));
  if (needs_password) menu.ask_password(destination.address);
  if (new_key) menu.ask_trust(*new_key, destination.password);
  screen_->interface.set_focus(Focus::menu);
  return {};
}

DrawOptions App::draw_options(bool shooting) const {
  DrawOptions drawn{.size = screen_->window.pixels(),
                    .quality = preferences_.quality == 0 ? default_quality(screen_->renderer.device())
                                                         : static_cast<Quality>(preferences_.quality - 1),
                    .own_craft = view_ == View::chase,
                    .wait_for_terrain = shooting || timedemo_,
                    .cockpit = view_ == View::cockpit && screen_->interface.hud};
  if (preferences_.render_scale == 0 && !options_.window.offscreen)
    drawn.scale = shooting ? 1 : auto_scale_.scale();
  if (preferences_.render_scale > 0 && preferences_.render_scale < 1) drawn.scale = preferences_.render_scale;
  return drawn;
}

App::Shot App::shot(bool title, double now_s) {
  if (screening_) return {screening_->scene(), screening_->camera()};
  const GameClient* client = flying();
  if (client != nullptr) backdrop_.keep_land(client->scene());
  const Scene& match = client != nullptr ? client->scene() : backdrop_.without_match(now_s, !connection_);
  const Scene& scene = title ? backdrop_.of_match(match) : match;
  if (title || client == nullptr) return {scene, title_camera(scene)};
  return {scene, camera_operator_.film(scene, view_, preferences_.fov,
                                       client->session().pilot_status().shot_down_by)};
}

Result<> App::draw(double now_s) {
  GameClient* client = flying();
  // Where the match goes on around the menu, the pilot keeps their own view of it.
  const bool title = !screening_ && (screen_->interface.menu.is_title() || pause_asked_);
  auto [scene, camera] = shot(title, now_s);
  if (timedemo_) camera.yaw_deg += timedemo_->turn_deg();
  const bool shooting =
      screenshot_ && screenshot_->is_due(client, now_s) && (!screening_ || screening_->is_settled());
  DrawOptions drawn = draw_options(shooting);
  drawn.own_craft |= title;
  drawn.cockpit &= !title && !(screening_ && screening_->stands_back());
  const glm::ivec2 size = drawn.size;
  const Result<DrawStats> stats = screen_->renderer.draw(scene, camera, drawn);
  if (!stats) return failure(stats);

  const char* status = client == nullptr ? "Joining..." : "Changing the map...";
  const bool waiting =
      connection_ && !reconnection_.under_way() && (client == nullptr || client->changing_map());
  Canvas& canvas = screen_->interface.draw(size, client, camera, contacts_, waiting ? status : "", now_s,
                                           screening_.get());
  if (auto painted = screen_->painter.paint(canvas); !painted) return painted;
  if (shooting) std::exchange(screenshot_, nullptr)->take(size);
  screen_->window.present();
  // Off screen nothing else waits for the frame, and unfinished ones would pile up.
  if (timedemo_ || options_.window.offscreen) glFinish();
  if (timedemo_) timedemo_->end_frame(*stats, client != nullptr && client->session().is_operator());
  if (timedemo_ && timedemo_->answer) {
    timedemo_.reset();
    SDL_GL_SetSwapInterval(1);
  }
  return {};
}

void App::wait_for_next_frame() {
  if (timedemo_) return;
  // A little over the display's rate, so that where vsync works it sets the pace.
  const double automatic = options_.window.offscreen ? offscreen_fps : screen_->window.refresh_rate() * 1.02;
  const double fps = preferences_.max_fps > 0 ? std::max(preferences_.max_fps, 5) : automatic;
  next_frame_s_ = std::max(next_frame_s_ + 1 / fps, steady_seconds());
  std::this_thread::sleep_for(std::chrono::duration<double>(next_frame_s_ - steady_seconds()));
}

void App::run_command(std::string text) {
  typed_.submit(std::move(text));
}

void App::report(const Answer& answer, bool on_screen) {
  const std::string text = answer_text(answer);
  if (text.empty()) return;
  terminal_.print(text);
  if (on_screen) screen_->interface.show({.text = text}, steady_seconds());
}

void App::report_trouble(const Result<>& result) {
  if (result) return;
  terminal_.log(result.error());
  screen_->interface.show({.text = answer_text(failure(result))}, steady_seconds());
}

}  // namespace fogline
