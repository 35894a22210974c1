// One search for servers, as datagrams in and datagrams out.
//
// The master and the servers are strangers. What they send cannot make the search last longer, hold more, or
// send more than the limits here, and a master cannot aim it at a network more private than its own.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/net/endpoint.hpp"
#include "common/protocol/allowance.hpp"

namespace fogline {

// The text is printable and short, but is whatever that server claims.
struct FoundServer {
  std::string address;  // IP:PORT
  std::string name;
  std::string mode;
  std::string map;
  std::string fog;  // the range of view, such as "1560 m", or "none"
  int players = 0;
  int max_players = 0;
  int bots = 0;
  int ping_ms = 0;
  bool needs_password = false;
  bool compatible = true;  // it speaks this game's protocol
};

class ServerSearch {
 public:
  using Send = std::function<void(Endpoint, std::string_view)>;

  static constexpr std::size_t most_servers = 512;
  static constexpr std::size_t most_at_one_address = 32;
  static constexpr double longest_s = 10;

  // Anyone who hears a broadcast may answer. Times are in seconds from the start.
  ServerSearch(const std::vector<Endpoint>& broadcasts, Send send);
  ServerSearch(Endpoint master, Send send);

  void receive(Endpoint from, std::string_view datagram, double now_s);
  // Sends what is due, and returns false once the search is over.
  bool advance(double now_s);

  std::vector<FoundServer> servers() const;  // the lowest ping first
  bool master_answered() const { return master_answered_; }

 private:
  struct Target {
    Endpoint endpoint;
    int tries = 0;
    double due_s = 0;
  };

  struct Question {
    Endpoint to;
    double asked_s;
  };

  void ask(Target& target, double now_s);
  void take_list(std::string_view text, double now_s);
  void take_reply(Endpoint from, std::string_view text, double now_s);

  Send send_;
  std::optional<Endpoint> master_;
  int master_tries_ = 0;
  bool master_answered_ = false;
  std::vector<Target> targets_;
  std::set<Endpoint> listed_;
  std::map<std::string, Question, std::less<>> questions_;  // by their challenge, which nobody can guess
  std::map<Endpoint, FoundServer> found_;
  Allowance pace_{200, 32};
  double ends_s_ = 0;  // unless there is more to ask by then
};

}  // namespace fogline
