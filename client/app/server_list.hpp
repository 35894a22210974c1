// Asks servers how they are, for the menu's list of recent ones.
#pragma once

#include <future>
#include <map>
#include <optional>
#include <string>

#include "common/net/udp_socket.hpp"

namespace fogline {

class ServerList {
 public:
  // A server is asked only while someone keeps calling this for it. It never waits.
  std::string describe(const std::string& address);

 private:
  struct Entry {
    std::future<Result<ServerAddress>> lookup;
    Endpoint endpoint{};
    std::optional<UdpSocket> socket{};
    std::string text = "asking...";
    double asked_s = 0;
    bool answered = true;
  };

  static void open(Entry& entry);
  static void poll(Entry& entry);

  std::map<std::string, Entry> entries_;
};

}  // namespace fogline
