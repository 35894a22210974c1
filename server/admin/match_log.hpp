// What happens in matches, as a line of JSON for each event. No event that it is told has a place or a
// password.
#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "server/admin/addon.hpp"
#include "server/core/server.hpp"

namespace fogline {

class MatchLog : public Addon {
 public:
  // Adds the setting `match_log` to the server's console.
  explicit MatchLog(Server& server);
  ~MatchLog() override;  // writes what is left

  Result<> open() override;
  void after_tick(double cost_s) override;

 private:
  struct Batch {
    std::string path;
    std::string lines;
  };

  Result<> change_file(const std::string& path);
  bool has_room();
  void start_writing();
  void finish_writing();

  Server& server_;
  std::string path_;
  bool open_ = false;
  std::vector<Batch> waiting_;     // the last is for `path_`
  std::future<Result<>> writing_;  // off the tick, since a disk can stall
  std::string trouble_;            // as last logged
  std::optional<Tick> round_began_;
  Allowance writes_{4, 1};
};

}  // namespace fogline
