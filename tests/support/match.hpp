// A whole match in one process: the real server and clients, on simulated links and simulated time.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/core/game_client.hpp"
#include "common/protocol/key_files.hpp"
#include "server/admin/tick_times.hpp"
#include "server/core/server.hpp"
#include "tests/support/simulated_link.hpp"

namespace fogline {

// Rolling hills between 20 and 220 m, made in a moment.
Terrain low_hills(const Map& map);

struct Seat {
  Seat(PeerId id, LinkQuality quality, std::uint64_t seed)
      : peer(id), up(quality, seed), down(quality, ~seed) {}

  PeerId peer;
  PeerInfo info{};
  SimulatedLink up;
  SimulatedLink down;
  std::optional<GameClient> client{};
  Stick stick{};
  double frame_s = 1.0 / 60;
  double next_frame_s = 0;
  bool frozen = false;                            // as a stopped process
  std::function<void(Channel, Bytes)> on_sent{};  // all that the server sends it, lost or not
  std::size_t largest_payload = 0;
  std::size_t bytes_sent_to = 0;
  std::size_t rate_used = 0;  // by snapshots, with their packet headers
  std::vector<Notice> notices{};
  std::function<void()> on_frame{};
  // A referee's own hooks, apart from the test's.
  struct {
    std::function<void()> ticked;
    std::function<void(const Replica::News&)> received;
    std::function<void()> drawn;
  } referee{};
  // A client that breaks the rules changes or drops what the real one sends.
  std::function<void(Channel, Bytes, const Send&)> tamper{};

  Session& session() { return client->session(); }
  const Scene& scene() const { return client->scene(); }
  // What its scene holds of a kind, without what the client made up itself.
  std::vector<SceneEntity> seen(Kind kind) const;
  bool was_told(std::string_view text) const;
};

struct MatchOptions {
  std::string setup{};  // commands before the server opens
  std::uint64_t seed = 1;
  bool counters_about_to_wrap = false;
  std::function<Terrain(const Map&)> terrain = low_hills;
  std::optional<std::uint64_t> secret{};  // the seed by default
};

class Match {
 public:
  explicit Match(const MatchOptions& options = {});

  // `connect` only starts the handshake. `join` also plays until the client is flying, or has been turned
  // away. Each client has a key of its own, unless it is given one.
  Seat& connect(Identity identity, LinkQuality quality = {}, Address address = loopback,
                std::optional<Fingerprint> key = {});
  Seat& join(std::string name, LinkQuality quality = {});
  Seat& join(Identity identity, LinkQuality quality = {}, Address address = loopback,
             std::optional<Fingerprint> key = {});
  void wait_for_scene(Seat& seat);
  void leave(Seat& seat);

  // At the server's console. `run` returns the replies, and `must` throws if one is an error.
  std::string run(const std::string& commands);
  std::string must(const std::string& commands);
  // From a client, playing until the answer is back.
  std::string ask(Seat& seat, const std::string& command);
  std::string wait_for(const Session::Ticket& ticket);

  void play(double seconds);
  bool play_until(const std::function<bool()>& done, double most_seconds);
  void tick();

  Pilot& pilot(Seat& seat) const;
  Player& player(Seat& seat) const;
  double now_s() const { return now_s_; }
  std::list<Seat>& seats() { return seats_; }

  std::function<void()> before_tick;
  std::function<void()> before_publishing;  // the world has moved, and nobody has been told yet
  std::function<void()> after_tick;
  std::vector<std::string> log;

 private:
  ServerOptions server_options(const MatchOptions& options);
  static void run_frames(Seat& seat, double until_s);

  std::shared_ptr<TerrainSource> terrains_;
  Random random_;
  double now_s_ = 0;
  std::list<Seat> seats_;
  std::vector<Seat*> by_peer_;
  TickTimes times_;
  KeyList operators_;
  std::uint64_t connections_ = 0;

 public:
  Server server;  // last, since it is made from the rest
};

}  // namespace fogline
