// Finds servers on the local network or at a master. Nothing is sent until it is asked to search.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/discovery/server_search.hpp"

namespace fogline {

struct Findings {
  std::vector<FoundServer> servers;  // the lowest ping first
  bool searching = false;
  std::string trouble;
};

// A search has a thread of its own, so that a ping does not include a frame, and nothing here ever waits.
class ServerBrowser {
 public:
  static constexpr int lan_ports = 8;  // from the default one up, for several servers on one machine

  // Each ends the last search, and drops what that found.
  void search_lan();
  void search_master(std::string host_and_port);

  Findings findings() const;

 private:
  struct Board;

  void start(std::optional<std::string> master);

  std::shared_ptr<Board> board_;  // the thread stops when this lets go
};

}  // namespace fogline
