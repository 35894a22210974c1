// Lets the players change the match, or kick one of them, when more than half agree.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/admin/rotation.hpp"

namespace fogline {

class Votes {
 public:
  // Adds `vote` and the setting `votes` to the server's console.
  Votes(Server& server, Rotation& rotation);
  Votes(const Votes&) = delete;
  Votes& operator=(const Votes&) = delete;

  // Call before every tick.
  void tick();

 private:
  // One vote. Connections cost nothing, so all from one address share it. Loopback is exempt, as it is from
  // `max_per_address`.
  struct Voice {
    Address address;
    int on_loopback;  // the pilot there, and otherwise -1
    auto operator<=>(const Voice&) const = default;
  };

  struct Motion {
    std::string text;  // made here, from names that the server knows: a vote carries no words of its caller's
    std::function<Result<>()> carry_out;
    std::size_t least_voices = 1;
  };

  struct Poll {
    Motion motion;
    std::string caller;
    double ends_s;
    // Those who were here at the start. Leaving changes nothing, so nobody can tip it by coming or going.
    std::map<Voice, std::optional<bool>> ballots;

    std::size_t count(bool answer) const;
    std::size_t needed() const { return ballots.size() / 2 + 1; }
  };

  static Voice voice_of(const Client& client);
  void add_motion(const std::string& name, const std::string& usage, const std::string& help,
                  std::function<Result<Motion>(Arguments&)> read,
                  std::function<std::vector<std::string>()> choices);
  Result<Motion> change_to(const MatchSetup& setup);
  Result<Motion> kick(Arguments& words);
  Result<Client*> voter(const Caller& caller) const;
  Answer open(Client& caller, Motion motion);
  Answer cast(Call& call, bool answer);
  std::string standing() const;

  Server& server_;
  Rotation& rotation_;
  int enabled_ = 1;
  std::optional<Poll> poll_;
  double next_poll_s_ = 0;
};

}  // namespace fogline
