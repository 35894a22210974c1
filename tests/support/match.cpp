#include "tests/support/match.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr double patience_s = 40;

}  // namespace

Terrain low_hills(const Map& map) {
  constexpr int cells = 64;
  std::vector<std::int16_t> heights;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const double swell = std::sin(column * 0.9 + map.seed) * std::cos(row * 0.7);
      heights.push_back(static_cast<std::int16_t>((120 + 100 * swell) / Terrain::height_step_m));
    }
  }
  return {cells, std::move(heights)};
}

std::vector<SceneEntity> Seat::seen(Kind kind) const {
  std::vector<SceneEntity> found = scene().entities;
  std::erase_if(found, [&](const SceneEntity& entity) { return entity.look.kind != kind || entity.own; });
  return found;
}

bool Seat::was_told(std::string_view text) const {
  return std::ranges::any_of(
      notices, [&](const Notice& notice) { return notice.text.find(text) != std::string::npos; });
}

Match::Match(const MatchOptions& options)
    : terrains_(std::make_shared<TerrainSource>(options.terrain, std::launch::deferred)),
      random_(options.seed, 1),
      server(server_options(options)) {
  add_commands(server, times_);
  add_operator_commands(server, operators_);
  if (options.counters_about_to_wrap) server.connections.first_sequence = 0xFFFF - 40;
  if (const auto loaded = server.load_defaults(); !loaded) throw std::runtime_error(loaded.error());
  must(options.setup);
  server.open();
}

ServerOptions Match::server_options(const MatchOptions& options) {
  const auto send = [this](PeerId peer, Channel channel, Bytes bytes) {
    Seat* seat = by_peer_[peer];
    if (seat == nullptr) return;
    if (seat->on_sent) seat->on_sent(channel, bytes);
    if (channel == Channel::state) seat->rate_used += bytes.size() + RateMeter::transport_bytes;
    if (channel == Channel::state) seat->largest_payload = std::max(seat->largest_payload, bytes.size());
    seat->bytes_sent_to += bytes.size();
    seat->down.send(now_s_, channel, bytes);
  };
  return {.transport = {.send = send,
                        .close = [](PeerId) {},
                        .log = [this](std::string_view line) { log.emplace_back(line); }},
          .paths = SearchPaths::under(FOGLINE_BUILD_DIR),
          .terrains = terrains_,
          .secret = options.secret.value_or(options.seed),
          .public_seed = options.seed,
          .first_tick = options.counters_about_to_wrap ? (Tick{1} << 32) - 100 : 0,
          .stretching = std::launch::deferred};
}

Seat& Match::connect(Identity identity, LinkQuality quality, Address address,
                     std::optional<Fingerprint> key) {
  const auto peer = static_cast<PeerId>(std::ranges::find(by_peer_, nullptr) - by_peer_.begin());
  Seat& seat = seats_.emplace_back(peer, quality, random_.next());
  by_peer_.resize(std::max<std::size_t>(by_peer_.size(), peer + 1));
  by_peer_[peer] = &seat;
  seat.next_frame_s = now_s_ + random_.unit() * seat.frame_s;
  const std::uint64_t number = ++connections_;
  seat.info = {address, quality.datagram_bytes,
               key.value_or(std::bit_cast<Fingerprint>(std::array{number, number})),
               std::bit_cast<Digest>(std::array<std::uint64_t, 4>{number})};
  identity.handshake_hash = [&seat] { return seat.info.handshake_hash; };
  identity.stretcher = std::make_shared<Stretcher>(std::launch::deferred);
  server.connections.connect(peer, seat.info);
  const Send send = [&seat](Channel channel, Bytes bytes) {
    seat.up.send(seat.next_frame_s, channel, bytes);
  };
  seat.client.emplace(
      std::move(identity),
      [&seat, send](Channel channel, Bytes bytes) {
        seat.tamper ? seat.tamper(channel, bytes, send) : send(channel, bytes);
      },
      terrains_);
  return seat;
}

Seat& Match::join(std::string name, LinkQuality quality) {
  return join(Identity{std::move(name)}, quality);
}

Seat& Match::join(Identity identity, LinkQuality quality, Address address, std::optional<Fingerprint> key) {
  Seat& seat = connect(std::move(identity), quality, address, key);
  wait_for_scene(seat);
  return seat;
}

void Match::wait_for_scene(Seat& seat) {
  play_until([&] { return seat.client->has_scene() || seat.session().ended(); }, patience_s);
}

void Match::leave(Seat& seat) {
  by_peer_[seat.peer] = nullptr;
  server.connections.disconnect(seat.peer, "left");
  seats_.remove_if([&](const Seat& other) { return &other == &seat; });
}

std::string Match::run(const std::string& commands) {
  std::string replies;
  Shell shell(server.console, {}, [&](const Answer& answer) {
    if (const std::string text = answer_text(answer); !text.empty())
      replies += (replies.empty() ? "" : "\n") + text;
  });
  shell.submit(commands);
  shell.run(SIZE_MAX);
  return replies;
}

std::string Match::must(const std::string& commands) {
  const std::string replies = run(commands);
  if (replies.find("error:") != std::string::npos) throw std::runtime_error(commands + "\n" + replies);
  return replies;
}

std::string Match::ask(Seat& seat, const std::string& command) {
  return wait_for(seat.session().command(command));
}

std::string Match::wait_for(const Session::Ticket& ticket) {
  return play_until([&] { return ticket->has_value(); }, patience_s) ? answer_text(**ticket) : "no answer";
}

void Match::run_frames(Seat& seat, double until_s) {
  for (; seat.next_frame_s < until_s; seat.next_frame_s += seat.frame_s) {
    if (seat.frozen) continue;
    seat.down.deliver(seat.next_frame_s, [&](Channel channel, Bytes bytes) {
      const Replica::News news = seat.client->receive(channel, bytes);
      if (seat.referee.received && news.fresh) seat.referee.received(news);
    });
    seat.client->update(seat.next_frame_s, seat.stick);
    for (Notice& notice : seat.session().take_notices()) seat.notices.push_back(std::move(notice));
    if (seat.referee.drawn && seat.client->has_scene()) seat.referee.drawn();
    if (seat.on_frame && seat.client->has_scene()) seat.on_frame();
  }
}

void Match::tick() {
  now_s_ += server.settings.tick_s();
  for (Seat& seat : seats_) {
    run_frames(seat, now_s_);
    seat.up.deliver(now_s_, std::bind_front(&Connections::receive, &server.connections, seat.peer));
  }
  if (before_tick) before_tick();
  server.simulate();
  if (before_publishing) before_publishing();
  server.publish();
  for (const Seat& seat : seats_) {
    if (seat.referee.ticked) seat.referee.ticked();
  }
  if (after_tick) after_tick();
}

void Match::play(double seconds) {
  play_until([] { return false; }, seconds);
}

bool Match::play_until(const std::function<bool()>& done, double most_seconds) {
  for (long left = std::lround(most_seconds * server.settings.tick_rate); left > 0 && !done(); --left) tick();
  return done();
}

Pilot& Match::pilot(Seat& seat) const {
  return *server.world.find_pilot(seat.session().welcome().name).value();
}

Player& Match::player(Seat& seat) const {
  return *server.connections.client_of(pilot(seat).id)->player;
}

}  // namespace fogline
