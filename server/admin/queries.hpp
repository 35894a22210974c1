// Answers server browsers: the map, the players and the fog, and never a position.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/server.hpp"

namespace fogline {

// A query has no handshake, so its sender may be forged. The limits keep the server from being an amplifier.
class Queries {
 public:
  explicit Queries(const Server& server) : server_(server) {}

  // Empty for no reply.
  std::string answer(Address from, std::string_view text);

  // A master has an allowance of its own, so that a flood of queries cannot push the server off its list.
  // `challenged` is called whenever it checks on the server.
  void set_master(std::optional<Address> master, std::function<void()> challenged) {
    master_ = master;
    challenged_ = std::move(challenged);
  }

 private:
  const Server& server_;
  std::optional<Address> master_;
  std::function<void()> challenged_;
  Allowance masters_{1, 4};
  Allowance total_{100, 100};
  std::vector<Allowance> by_address_ = std::vector(1024, Allowance(4, 12));  // by a hash of the address
};

}  // namespace fogline
