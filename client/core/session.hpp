// A client's side of the protocol: joining, commands, messages and snapshots. The game and the probe share
// it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/replica.hpp"
#include "common/console/console.hpp"
#include "common/protocol/messages.hpp"

namespace fogline {

struct Identity {
  std::string name = "pilot";
  std::string password{};
  std::uint64_t owner_key = 0;
  bool spectate = false;
  std::function<Digest()> handshake_hash = [] { return Digest{}; };      // of the connection, once it is up
  std::shared_ptr<Stretcher> stretcher = std::make_shared<Stretcher>();  // copies share its work
};

class Session {
 public:
  using Ticket = std::shared_ptr<const std::optional<Answer>>;  // filled in once the server has answered

  // Says hello at once.
  Session(Identity identity, Send send);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Returns what a snapshot brought, which holds until the next call.
  Replica::News receive(Channel channel, Bytes bytes);
  // Adds the acknowledgements.
  void send(Input input) const;
  // Call it often. It sends a proof once that is ready, and gives up on a server that has gone quiet.
  void watch(double now_s);
  void end(std::string reason, bool may_return = false);

  // The text must be one statement.
  Ticket command(std::string text);
  Ticket login(std::string password);
  // Asks for the match to stop or to go on. It stops only for the server's owner, while nobody else is there.
  void pause(bool paused) const;

  bool joined() const { return replica_ && replica_->own() && replica_->plan(); }
  const std::optional<std::string>& ended() const { return ended_; }
  // Whether it ended for a reason that may pass, such as a lost link or a restart.
  bool may_return() const { return may_return_; }
  bool needs_password() const { return needs_password_; }
  bool is_operator() const { return is_operator_; }
  const Welcome& welcome() const { return welcome_; }
  const Replica& replica() const { return *replica_; }  // once joined
  const Scoreboard& scoreboard() const { return scoreboard_; }
  const PilotStatus& pilot_status() const { return pilot_status_; }
  const Objectives& objectives() const { return objectives_; }
  bool paused() const { return paused_; }
  double paused_s() const { return paused_s_; }  // in all, up to the last `watch`
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }
  std::size_t bytes_received() const { return bytes_received_; }

 private:
  struct Request {
    std::string text;
    bool is_login = false;
    std::shared_ptr<std::optional<Answer>> answer = std::make_shared<std::optional<Answer>>();
  };

  void handle(Goodbye& goodbye);
  void handle(Welcome& welcome);
  void handle(Challenge& challenge);
  void handle(Reply& reply);
  void handle(Notice& notice);
  void handle(Rights& rights);
  void handle(Scoreboard& board);
  void handle(PilotStatus& status);
  void handle(Objectives& objectives);
  void handle(Pause& pause);
  Ticket ask(Request request);
  void send_request();
  void send_proof();

  Identity identity_;
  Send send_;
  Welcome welcome_;
  std::optional<Replica> replica_;
  std::optional<std::string> ended_;
  bool may_return_ = false;
  bool needs_password_ = false;
  bool is_operator_ = false;
  Scoreboard scoreboard_;
  PilotStatus pilot_status_;
  Objectives objectives_;
  std::vector<Notice> notices_;
  bool paused_ = false;
  double paused_s_ = 0;
  double watched_s_ = 0;

  std::deque<Request> requests_;  // only the first is with the server
  std::string reply_;
  std::optional<std::string> password_to_prove_;  // each is proved once, however often the server asks
  std::optional<Salt> salt_;                      // once it has asked

  std::size_t bytes_received_ = 0;
  bool heard_ = true;
  double heard_s_ = 0;
};

}  // namespace fogline
