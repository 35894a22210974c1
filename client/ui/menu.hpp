// The menu: playing, joining, running the match, and the player's settings.
#pragma once

#include <SDL_scancode.h>

#include <functional>
#include <optional>
#include <string>

#include "client/ui/preferences.hpp"
#include "client/ui/widgets.hpp"

namespace fogline {

class Menu {
 public:
  struct Hooks {
    RunCommand run;
    // Not a command, so that the password is in no history.
    std::function<void(std::string address, std::string password)> join;
    std::function<std::string(const std::string& address)> describe_server;
  };

  Menu(Preferences& preferences, Hooks hooks) : preferences_(preferences), hooks_(std::move(hooks)) {}

  // `session` is null unless the player is in a match. Returns false when the player resumes.
  bool draw(Session* session);

  // A new message withdraws the question that came with the last.
  void set_message(std::string message);
  void ask_password(std::string address);
  // Asks whether to join a server whose key has changed. `address` has the new fingerprint.
  void ask_trust(std::string address, std::string password);
  void opened() { listed_ = false; }
  // Takes the key if the player is choosing one.
  bool take_key(SDL_Scancode key);

 private:
  struct Doubted {
    std::string address;
    std::string password;
  };

  void trust_page();
  bool play_page(const Session* session) const;
  void join_page();
  void match_page(Session* session);
  void settings_page();
  void keys_page();

  Preferences& preferences_;
  Hooks hooks_;
  std::string message_;
  std::string address_;
  std::string password_;
  bool asking_password_ = false;
  std::optional<Doubted> doubted_;
  bool listed_ = false;
  Listing modes_;
  Listing maps_;
  Session::Ticket bots_reply_;
  int bots_ = 0;
  std::optional<Action> rebinding_;
};

}  // namespace fogline
