// A running server: the core, joined to a port, a clock, RCON and its files. Solo play runs this too.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/console/shell.hpp"
#include "common/net/listener.hpp"
#include "common/protocol/key_files.hpp"
#include "server/admin/addon.hpp"
#include "server/admin/moderation.hpp"
#include "server/admin/queries.hpp"
#include "server/admin/rcon.hpp"
#include "server/admin/tick_times.hpp"
#include "server/admin/votes.hpp"
#include "server/app/memory_watch.hpp"
#include "server/core/server.hpp"

namespace fogline {

class Service {
 public:
  struct Options {
    std::function<void(std::string_view)> print;  // the console's replies
    std::function<void(std::string_view)> log;
    std::shared_ptr<TerrainSource> terrains = std::make_shared<TerrainSource>();
    std::function<void()> release_memory = [] {};
    bool keeps_key = true;   // a game that nobody else can join needs no lasting one
    bool rehearsal = false;  // it only tries a config: it is never opened, and writes no file
  };

  explicit Service(Options options);

  // Call these in order.
  void add(std::unique_ptr<Addon> addon) { addons_.push_back(std::move(addon)); }
  Result<> load_defaults() { return server_.load_defaults(); }
  // Runs commands before the port opens, stopping at the first error. `origin` names them in it.
  Result<> configure(std::string text, std::string origin, Shell::Trace trace = {});
  Result<> open(Endpoint local);

  // Ticks until `quit` or `should_stop`, and then says goodbye. `next_line` feeds the console.
  void run(const std::function<bool()>& should_stop, const NextLine& next_line);

  std::uint16_t port() const { return listener_->port(); }
  // HOST:PORT#FINGERPRINT, for `--connect`.
  std::string address_at(std::string_view host) const;
  Server& server() { return server_; }
  Rotation& rotation() { return rotation_; }
  // Reads the bans, the mutes and the kept operators, and logs what is wrong with them.
  void load_lists();

 private:
  ServerOptions server_options();
  Result<KeyPair> load_key();
  void log(std::string_view message);

  Options options_;
  std::optional<std::vector<std::string>> early_log_{
      std::in_place};  // held until the start is sure to succeed
  std::optional<Listener> listener_;
  Server server_;
  TickTimes times_;
  MemoryWatch memory_;
  Bans bans_;
  Mutes mutes_;
  KeyList operators_;
  Rotation rotation_;
  Votes votes_;
  Rcon rcon_;
  Queries queries_;
  Shell shell_;
  std::vector<std::unique_ptr<Addon>> addons_;
};

}  // namespace fogline
