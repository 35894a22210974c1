// The game as a program: one loop that reads devices, updates the client, and draws and plays the result.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/app/backdrop.hpp"
#include "client/app/captures.hpp"
#include "client/app/devices.hpp"
#include "client/app/reconnection.hpp"
#include "client/app/server_connection.hpp"
#include "client/app/server_list.hpp"
#include "client/app/window.hpp"
#include "client/audio/sound_selector.hpp"
#include "client/audio/speaker.hpp"
#include "client/canvas/painter.hpp"
#include "client/render/render_scale.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/interface.hpp"
#include "common/console/shell.hpp"
#include "common/console/terminal.hpp"

namespace fogline {

struct AppOptions {
  WindowOptions window;
  Destination destination;
  Endpoint host{{}, default_port};  // where a hosted game listens
  std::string name;                 // for this run, in place of the saved one
  std::vector<std::string> exec;
  std::string watch;  // a recording, in place of the destination
};

class App {
 public:
  explicit App(AppOptions options);

  Result<> run();

 private:
  // All that needs the window, in the order that it must be made.
  struct Screen {
    Screen(Window opened, Renderer made, App& app);

    Window window;
    Renderer renderer;
    Painter painter;
    Interface interface;
    Devices devices;
    std::optional<Speaker> speaker;
  };

  Result<> frame(double now_s);
  void read_devices(double now_s);
  void act(Action action);
  Stick stick(double now_s);
  Result<> follow_visit(double now_s);
  void arrive(const Session& session, double now_s);
  void follow_pause();
  Result<> end_connection(double now_s);
  DrawOptions draw_options(bool shooting) const;
  struct Shot {
    const Scene& scene;
    Camera camera;
  };
  Shot shot(bool title, double now_s);
  Result<> draw(double now_s);
  void wait_for_next_frame();

  // In watching.cpp.
  Result<> watch(const std::string& name);
  void stop_watching();
  Result<> follow_recording(double now_s);
  Sounds sounds_of_recording();

  void add_commands();
  void add_travel_commands();
  void add_capture_commands();
  Destination own_game(std::string setup, bool host) const;
  void go_to(Destination destination);
  void run_command(std::string text);
  void report(const Answer& answer, bool on_screen);
  void report_trouble(const Result<>& result);
  GameClient* flying();  // null until there is a scene

  AppOptions options_;
  Terminal terminal_;
  Preferences preferences_;
  PreferenceFile preference_file_;
  std::unique_ptr<Console> console_;
  Shell script_;  // --exec and standard input, which wait for the client to join
  Shell typed_;   // the window's console, keys and buttons
  std::unique_ptr<ServerConnection> connection_;
  std::optional<Destination>
      next_destination_;  // taken up between frames, when nothing is using the last connection
  Reconnection reconnection_;
  std::unique_ptr<Screening> screening_;  // never beside a connection
  std::optional<double> watched_s_;
  std::optional<Screen> screen_;
  Backdrop backdrop_;
  ServerList servers_;
  SoundSelector sound_selector_;
  std::vector<Contact> contacts_;
  AutoScale auto_scale_;
  View view_ = View::chase;
  CameraOperator camera_operator_;
  std::shared_ptr<Screenshot> screenshot_;
  std::shared_ptr<Timedemo> timedemo_;
  bool arrived_ = false;       // at this connection's server
  bool ever_arrived_ = false;  // or was asked for a password: from then on, trouble leads to the menu
  bool pause_asked_ = false;
  bool quit_ = false;
  double next_frame_s_ = 0;
  double next_save_s_ = 0;
};

}  // namespace fogline
