// The title screen and the menu, which are one list of pages over the live world.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/ui/join_page.hpp"
#include "client/ui/match_page.hpp"
#include "client/ui/recordings_page.hpp"

namespace fogline {

// `session` is null throughout unless the player is in a match.
class Menu {
 public:
  struct Situation {
    bool solo = false;                     // the server is the player's own, and nobody else can join it
    std::vector<std::string> addresses{};  // HOST:PORT#FINGERPRINT, at which friends can join a hosted game
    std::string watching{};                // what to call the recording that is open, if one is
  };

  Menu(Preferences& preferences, MenuHooks hooks) : preferences_(preferences), hooks_(std::move(hooks)) {}

  // Each returns false when the player resumes.
  bool handle(const SDL_Event& event, Session* session);
  bool back();
  // Returns the part of the screen that it leaves free.
  Rect draw(Canvas& canvas, Session* session);

  // On its first page, unless it has a question to ask.
  void open(bool as_title = false);
  void close() { turn_to(Page::home), title_ = false; }
  // Over a match that goes on, and that any of the game's keys enters.
  bool is_title() const { return title_; }
  bool covers(vec2 point) const { return list_.covers(point); }
  bool typing() const { return list_.typing(); }
  // Takes the key if the player is choosing one.
  bool take_key(SDL_Scancode key);

  // A new message withdraws the question that came with the last.
  void set_message(std::string message);
  void ask_password(std::string address);
  // Asks whether to join a server whose key has changed. `address` has the new fingerprint.
  void ask_trust(std::string address, std::string password);

  Situation situation;

 private:
  enum class Page : std::uint8_t { home, match, join, settings, keys, trust, recordings };

  void turn_to(Page page, std::size_t row = 0);
  Rows rows(Session* session);
  Rows home_rows(Session* session);
  void add_match_rows(Rows& rows, const Session& session);
  Rows settings_rows();
  Rows key_rows();
  Rows trust_rows();
  std::string state_text(const Session* session) const;
  std::string note_text(const Rows& all) const;

  Preferences& preferences_;
  MenuHooks hooks_;
  Page page_ = Page::home;
  RowList list_;
  RowList home_list_;         // as it was left, to come back to
  std::optional<Page> next_;  // a row must not turn the page under its own list
  bool title_ = false;
  bool resumed_ = false;
  bool copied_ = false;
  std::string message_;
  std::string doubted_address_;
  std::string doubted_password_;
  std::optional<Action> rebinding_;
  MatchPage match_;
  JoinPage join_;
  RecordingsPage recordings_;
};

}  // namespace fogline
