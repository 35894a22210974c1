// A pilot's interface over a match in this process. It has no window, and is judged by what it writes.
#pragma once

#include <SDL.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "client/ui/interface.hpp"
#include "tests/support/match.hpp"

namespace fogline {

struct Stage : testing::Test {
  Stage() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_Init(SDL_INIT_VIDEO);  // for the keyboard's layout
    match.must("fog none; teleport ann 0 2500 0 0 0");
    match.play(1);
  }
  ~Stage() override { SDL_Quit(); }

  Canvas& draw() {
    if (screening != nullptr) return interface.draw(size, nullptr, screening->camera(), {}, "", 0, screening);
    contacts = find_contacts(ann.scene());
    return interface.draw(size, &*ann.client, make_camera(ann.scene(), View::cockpit), contacts, "",
                          match.now_s());
  }

  std::string words() {
    std::string all;
    for (const Canvas::Written& written : draw().written()) all += written.text + "\n";
    return all;
  }

  Rect place_of(std::string_view text) {
    for (const Canvas::Written& written : draw().written()) {
      if (written.text.find(text) != std::string::npos) return written.area;
    }
    ADD_FAILURE() << text << " is not on the screen";
    return {};
  }

  // As if from the server.
  void tell(ServerMessage message) { ann.client->receive(Channel::messages, encode(std::move(message))); }

  bool send(const SDL_Event& event) { return interface.handle(event, &*ann.client); }
  bool press(SDL_Scancode key) {
    return send(
        {.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
  }

  // At every size, all text is on the screen and none is on other text.
  void expect_tidy(std::string_view what) {
    for (const vec2 pixels : {vec2(480, 270), vec2(640, 480), vec2(600, 900), vec2(800, 450), vec2(1280, 720),
                              vec2(2560, 1080), vec2(3840, 2160)}) {
      size = pixels;
      const Canvas& canvas = draw();
      const auto written = canvas.written();
      for (std::size_t i = 0; i < written.size(); ++i) {
        // A line's box has some air above and below the letters.
        const Rect ink = written[i].area.inset({0.5f, 0.12f * written[i].area.height()});
        const std::string where = fmt::format("{} at {}x{}: '{}'", what, size.x, size.y, written[i].text);
        EXPECT_TRUE(canvas.screen().contains(ink.from) && canvas.screen().contains(ink.to)) << where;
        for (const Canvas::Written& other : written.first(i))
          EXPECT_FALSE(ink.overlaps(other.area)) << where << " is on '" << other.text << "'";
      }
    }
    size = {1280, 720};
  }

  Match match{{.setup = "mode dogfight; bots 0"}};
  Seat& ann = match.join("ann");
  const Screening* screening = nullptr;  // drawn in place of the match
  vec2 size{1280, 720};
  std::vector<Contact> contacts;
  std::vector<std::string> commands;
  Preferences preferences;
  Console console{{}};
  Interface interface{
      preferences,
      console,
      {.run = [this](std::string text) { commands.push_back(std::move(text)); },
       .join =
           [this](const std::string& address, const std::string& password) {
             commands.push_back(fmt::format("join {} with {}", address, password));
           },
       .start = [this](const std::string& setup,
                       bool host) { commands.push_back((host ? "host: " : "solo: ") + setup); },
       .describe_server = [](const std::string&) { return "Misty\ndogfight on alps"; }}};
};

}  // namespace fogline
