// The player's own server: the same one as fogline-server, on a thread.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "common/net/endpoint.hpp"
#include "common/world/terrain_source.hpp"

namespace fogline {

class LocalServer {
 public:
  struct Options {
    Endpoint listen;
    std::string password;
    std::uint64_t owner_key;
    std::shared_ptr<TerrainSource> terrains;
    std::function<void(std::string_view)> log;
    std::string setup;
  };

  // `ready` gets the place to connect to, or the reason why there is none.
  LocalServer(Options options, std::promise<Result<ServerAddress>> ready);

 private:
  std::jthread thread_;
};

// HOST:PORT#FINGERPRINT for each address at which others can reach a server that listens here, the likeliest
// first.
std::vector<std::string> invitations(Endpoint listen, const Fingerprint& key);

}  // namespace fogline
