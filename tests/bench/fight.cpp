#include "tests/bench/fight.hpp"

#include <ctime>
#include <thread>
#include <vector>

#include "client/core/random_controls.hpp"
#include "common/base/process.hpp"
#include "common/base/time.hpp"
#include "common/net/seal.hpp"
#include "server/admin/commands.hpp"

namespace fogline {
namespace {

constexpr int settling_s = 15;  // past the opening truce, until smoke and shots are as many as they get

// It flies as a client of `swarm --fight` does, over a perfect link with a round trip of two ticks.
struct alignas(64) Simulated {
  RandomControls controls;
  Cipher cipher{};
  std::uint16_t sent = 0;  // counts of datagrams
  std::uint16_t heard = 0;
  std::uint16_t reported = 0;
  std::size_t bytes = 0;
  std::uint64_t checksum = 0;

  void take(Bytes snapshot) {
    DatagramBuffer sealed;
    cipher.seal(++sent, {}, snapshot, std::span(sealed).first(snapshot.size() + Cipher::tag_bytes));
    checksum = hash(checksum + sealed[snapshot.size()]);  // the tag's first byte
    bytes += snapshot.size();
  }

  Input next_input(const Server& server, const Craft& craft) {
    Input input{.receipts = {reported, static_cast<std::uint16_t>(heard - reported)},
                .tick = static_cast<std::uint16_t>(server.world.tick() + 1),
                .view_lag = 5,
                .count = 1};
    input.receipts.received.set();
    input.controls[0] = controls.next(craft, server.settings.tick_rate);
    reported = std::exchange(heard, sent);
    return input;
  }
};

struct Totals {
  double serial_s = 0;
  double parallel_s = 0;
  double cpu_s = 0;
  double shots = 0;
};

void tick(Server& server, std::vector<Simulated>& clients, Totals& totals) {
  std::vector<std::vector<std::uint8_t>> inputs;
  for (const Client* client : server.connections.players()) {
    send_input([&](Channel, Bytes bytes) { inputs.emplace_back(bytes.begin(), bytes.end()); },
               clients[client->peer].next_input(server, client->player->pilot.craft));
  }
  const std::clock_t start_cpu = std::clock();
  const double start_s = steady_seconds();
  for (std::size_t i = 0; i < inputs.size(); ++i)
    server.connections.receive(server.connections.players()[i]->peer, Channel::state, inputs[i]);
  const double busy_s = server.workers().busy_s();
  server.tick();
  const double parallel_s = server.workers().busy_s() - busy_s;
  totals.parallel_s += parallel_s;
  totals.serial_s += steady_seconds() - start_s - parallel_s;
  totals.cpu_s += static_cast<double>(std::clock() - start_cpu) / CLOCKS_PER_SEC;
  for (const Pilot* pilot : server.world.pilots())
    totals.shots += pilot->flash_until == server.world.tick() + server.settings.ticks(flash_life_s) ? 1 : 0;
}

// A client's mean, as the match ends.
std::string census(const Server& server) {
  std::array<double, kinds.size()> counts{};
  for (const Client* client : server.connections.players()) {
    for (const Viewshed::Sighting& sighting : client->player->view.sightings()) {
      if (sighting.in_view())
        ++counts[static_cast<std::size_t>(server.world.entities().looks()[sighting.body].kind)];
    }
  }
  std::string text;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (counts[kind] > 0)
      text += fmt::format(R"({}"{}": {:.0f})", text.empty() ? "" : ", ", kinds[kind].name,
                          counts[kind] / static_cast<double>(server.connections.players().size()));
  }
  return text;
}

}  // namespace

Result<> print_fight(const FightOptions& options) {
  prefer_huge_pages();
  std::vector<Simulated> clients;
  clients.reserve(options.clients);
  for (int i = 0; i < options.clients; ++i) clients.push_back({RandomControls(i, 0, !options.unarmed)});
  const auto send = [&](PeerId peer, Channel channel, Bytes bytes) {
    if (channel == Channel::state) clients[peer].take(bytes);
  };
  Server server(
      {.transport = {.send = send, .close = [](PeerId) {}}, .paths = SearchPaths::standard(), .secret = 1});
  const TickTimes times;
  add_commands(server, times);
  Result<> ready = server.load_defaults();
  Shell shell(server.console, {}, [&](const Answer& answer) { ready = answer ? ready : failure(answer); });
  shell.submit(fmt::format("map alps 1; set load_fog 0; set score_limit 0; set threads {}; {}",
                           options.threads, options.commands));
  for (shell.run(SIZE_MAX); !shell.idle(); shell.run(SIZE_MAX))
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  if (!ready) return ready;
  server.settings.max_clients = options.clients;  // which may be more than one ENet host holds
  server.open();

  // While they join, nobody is served, which saves most of the wait.
  for (int i = 0; i < options.clients; ++i) {
    const auto peer = static_cast<PeerId>(i);
    server.connections.connect(peer, {loopback, max_datagram_bytes, Fingerprint::of(KeyPair().public_key)});
    server.connections.receive(peer, Channel::messages,
                               encode(Hello{.name = fmt::format("pilot{}", peer + 1)}));
    server.connections.begin_tick();
  }
  server.game.restart();
  Totals totals;
  const int tick_rate = server.settings.tick_rate;
  for (int i = 0; i < settling_s * tick_rate; ++i) {
    for (Client* client : server.connections.players()) {
      Pilot& pilot = client->player->pilot;
      Input input{.tick = static_cast<std::uint16_t>(server.world.tick() + 1), .count = 1};
      input.controls[0] = clients[client->peer].controls.next(pilot.craft, tick_rate);
      client->player->inputs.add(input, server.world.tick());
      client->heard_s = server.world.time_s();
    }
    server.simulate();
  }
  for (int i = 0; i < 2 * tick_rate; ++i) tick(server, clients, totals);

  totals = {};
  for (Simulated& client : clients) client.bytes = 0;
  const int ticks = server.settings.ticks(options.seconds);
  for (int i = 0; i < ticks; ++i) tick(server, clients, totals);
  if (std::ssize(server.connections.players()) != options.clients)
    return fail("only {} clients stayed", server.connections.players().size());

  double bytes = 0;
  std::uint64_t checksum = 0;
  for (const Simulated& client : clients) {
    bytes += static_cast<double>(client.bytes);
    checksum = hash(checksum + client.checksum);
  }
  const double ms = 1000.0 / ticks;
  const double per_client_s = static_cast<double>(tick_rate) / ticks / options.clients;
  fmt::print(
      R"({{"clients": {}, "threads": {}, "ms_per_tick": {:.2f}, "serial_ms": {:.2f}, "parallel_ms": {:.2f}, "cpu_ms": {:.2f}, )"
      R"("shots_per_second": {:.2f}, "bytes_per_second": {:.0f}, "in_view": {{{}}}, "checksum": "{:016x}"}})"
      "\n",
      options.clients, options.threads, (totals.serial_s + totals.parallel_s) * ms, totals.serial_s * ms,
      totals.parallel_s * ms, totals.cpu_s * ms, totals.shots * per_client_s, bytes * per_client_s,
      census(server), checksum);
  return {};
}

}  // namespace fogline
