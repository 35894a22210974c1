// Keeps the server on a dpmaster's list. Nothing is sent until the admin sets `master`.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>

#include "common/net/endpoint.hpp"
#include "server/admin/addon.hpp"
#include "server/admin/queries.hpp"

namespace fogline {

class MasterLink : public Addon {
 public:
  // It must send from the game's port, since that is where the master then asks and sends players.
  using Send = std::function<void(Endpoint, std::string_view)>;

  // Adds the setting `master` to the server's console.
  MasterLink(Server& server, Queries& queries, Send send);

  Result<> open() override { return {}; }
  void after_tick(double cost_s) override;

 private:
  enum class Fullness : std::uint8_t { empty, some, full };

  // All that starts afresh when the setting changes.
  struct Registration {
    std::string master;
    std::future<Result<ServerAddress>> lookup{};
    std::optional<double> sent_s{};  // when the last heartbeat was due
    int unanswered = 0;              // heartbeats in a row
    Fullness fullness = Fullness::empty;
    std::string news{};  // as last logged
  };

  bool is_due(Fullness fullness) const;
  void note(const std::string& news);

  Server& server_;
  Queries& queries_;
  Send send_;
  Registration registration_;
};

}  // namespace fogline
