// One Source RCON conversation, as bytes in and bytes out.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/console/shell.hpp"
#include "server/players/password_throttle.hpp"

namespace fogline {

// What all sessions share.
struct RconContext {
  Console& console;
  std::function<void(std::string_view)> log;
  std::string password{};
  PasswordThrottle throttle{};
  // What `more` shows: the rest of the last long reply. Tools reconnect for each command, so it is kept here.
  std::shared_ptr<std::string> unread = std::make_shared<std::string>();
};

// Takes off a text as much as fits one packet, and ends it with a note if more is left.
std::string take_page(std::string& text);

class RconSession {
 public:
  static constexpr std::size_t max_packet_bytes = 4096;

  RconSession(RconContext& context, Address address);
  RconSession(const RconSession&) = delete;
  RconSession& operator=(const RconSession&) = delete;

  bool wants_input() const { return !ended_ && input_.size() < 2 * max_packet_bytes; }
  void receive(std::string_view bytes) { input_ += bytes; }

  // Does a bounded amount of work, and returns what to send.
  std::string advance(double now_s);

  bool authenticated() const { return !password_.empty() && password_ == context_.password; }
  bool busy() const { return running_.has_value() || next_packet().has_value(); }
  bool ended() const { return ended_; }

 private:
  struct Packet {
    std::int32_t id;
    std::int32_t type;
    std::string_view body;
    std::size_t size;
  };

  std::optional<Packet> next_packet() const;
  std::string authenticate(const Packet& packet, double now_s);
  std::optional<std::string> reply_packets(double now_s);

  RconContext& context_;
  Address address_;
  Shell shell_;
  std::string input_;
  std::string password_;                 // the one that it proved, so that a change of password shuts it out
  std::optional<std::int32_t> running_;  // the request whose commands are in the shell
  double asked_s_ = 0;
  std::string reply_;
  std::shared_ptr<std::string> unread_;  // the rest of its own last long reply
  bool ended_ = false;
};

}  // namespace fogline
