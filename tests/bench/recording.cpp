#include "tests/bench/recording.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <thread>

#include "client/core/random_controls.hpp"
#include "client/playback/scenes.hpp"
#include "common/base/time.hpp"
#include "common/net/seal.hpp"
#include "server/admin/commands.hpp"
#include "server/recorder/recorder.hpp"

namespace fogline {
namespace {

constexpr int seeks = 200;
constexpr float arena_m = 1000;

struct MemorySink : RecordingSink {
  explicit MemorySink(std::string& into) : bytes(into) {}
  Result<std::string> open(RecordingHeading& /*heading*/) override { return "memory"; }
  Result<> write(std::string_view more) override { return bytes += more, Result<>(); }

  std::string& bytes;
};

// As a client of `swarm --fight --arena 1000`, on a perfect link.
struct Fighter {
  RandomControls controls;
  Cipher cipher{};
  std::uint16_t sent = 0;
  std::uint16_t reported = 0;
};

void send_inputs(Server& server, std::vector<Fighter>& fighters) {
  for (const Client* client : server.connections.players()) {
    Fighter& fighter = fighters[client->peer];
    Input input{.receipts = {fighter.reported, static_cast<std::uint16_t>(fighter.sent - fighter.reported)},
                .tick = static_cast<std::uint16_t>(server.world.tick() + 1),
                .count = 1};
    fighter.reported = fighter.sent;
    input.receipts.received.set();
    input.controls[0] = fighter.controls.next(client->player->pilot.craft, server.settings.tick_rate);
    send_input(
        [&](Channel channel, Bytes bytes) { server.connections.receive(client->peer, channel, bytes); },
        input);
  }
}

double median(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

// Each is to a random time, up to the scene that is then drawn.
Result<std::string> time_seeks(std::string bytes) {
  double start_s = steady_seconds();
  auto recording = Recording::open(std::make_unique<std::istringstream>(std::move(bytes)), "the recording");
  if (!recording) return failure(recording);
  Playback playback(std::move(*recording));
  Random random(1);
  std::array<double, 1 + seeks> times_ms{};
  for (double& time_ms : times_ms) {
    if (const auto sought = playback.seek(random.unit() * playback.length_s()); !sought)
      return failure(sought);
    disclosures(playback, pilots_scene(playback));
    time_ms = (steady_seconds() - start_s) * 1000;
    start_s = steady_seconds();
  }
  const double open_ms = times_ms.front();  // which also unpacks the land, as a seek to another map does
  const std::span seeks_ms = std::span(times_ms).subspan(1);
  return fmt::format(R"("open_ms": {:.0f}, "seek_ms": {{"p50": {:.1f}, "max": {:.1f}}})", open_ms,
                     median({seeks_ms.begin(), seeks_ms.end()}), std::ranges::max(seeks_ms));
}

Result<> set_up(Server& server, const RecordingOptions& options) {
  Result<> ready = server.load_defaults();
  Shell shell(server.console, {}, [&](const Answer& answer) { ready = answer ? ready : failure(answer); });
  shell.submit(fmt::format("map alps 1; {}; bots {}", options.commands, options.bots ? options.pilots : 0));
  for (shell.run(SIZE_MAX); !shell.idle(); shell.run(SIZE_MAX))
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  server.open();
  for (int i = 0; !options.bots && i < options.pilots; ++i) {
    const auto peer = static_cast<PeerId>(i);
    server.connections.connect(peer, {loopback, max_datagram_bytes, Fingerprint::of(KeyPair().public_key)});
    server.connections.receive(peer, Channel::messages, encode(Hello{.name = fmt::format("pilot{}", i + 1)}));
  }
  return ready;
}

}  // namespace

Result<> print_recording(const RecordingOptions& options) {
  std::vector<Fighter> fighters;
  fighters.reserve(options.pilots);
  for (int i = 0; i < options.pilots; ++i) fighters.push_back({RandomControls(i, arena_m, true)});
  const auto send = [&](PeerId peer, Channel channel, Bytes bytes) {
    DatagramBuffer sealed;
    if (channel == Channel::state)
      fighters[peer].cipher.seal(++fighters[peer].sent, {}, bytes,
                                 std::span(sealed).first(bytes.size() + Cipher::tag_bytes));
  };
  Server server(
      {.transport = {.send = send, .close = [](PeerId) {}}, .paths = SearchPaths::standard(), .secret = 1});
  const TickTimes times;
  add_commands(server, times);
  if (auto ready = set_up(server, options); !ready) return ready;

  std::string bytes;
  Recorder recorder(server, {}, std::make_unique<MemorySink>(bytes));
  server.connections.overhear([&](const Notice& notice) { recorder.add(notice); });
  // Both are summed over a second at a time, and the medians leave out the seconds in which the machine was
  // busy.
  std::vector<double> tick_s;
  std::vector<double> copy_s;
  double entities = 0;
  const int tick_rate = server.settings.tick_rate;
  const int ticks = std::max(server.settings.ticks(options.minutes * 60), tick_rate);
  for (int i = 0; i < ticks; ++i) {
    if (i % tick_rate == 0) tick_s.push_back(0), copy_s.push_back(0);
    send_inputs(server, fighters);
    const double start_s = steady_seconds();
    server.tick();
    const double ticked_s = steady_seconds();
    recorder.after_tick();
    copy_s.back() += steady_seconds() - ticked_s;
    tick_s.back() += ticked_s - start_s;
    entities += static_cast<double>(server.world.entities().size()) / ticks;
  }
  recorder.stop();
  if (const auto& outcome = recorder.outcome().get(); !outcome) return failure(outcome);

  const std::string heights = encode(Land{"", {}, server.world.shared_terrain()});
  const std::size_t land_bytes = make_block(BlockType::land, std::span(&heights, 1)).size();
  const double kb_per_minute =
      static_cast<double>(bytes.size() - land_bytes) / 1000 / (recorder.seconds() / 60);
  return time_seeks(std::move(bytes)).map([&](const std::string& seeking) {
    fmt::print(
        R"({{"pilots": {}, "entities": {:.0f}, "terrain_kb": {}, "kb_per_minute": {:.0f}, "tick_us": {:.1f}, )"
        R"("added_us": {:.2f}, "added_share": {:.3f}, {}}})"
        "\n",
        server.world.pilots().size(), entities, land_bytes / 1000, kb_per_minute,
        median(tick_s) * 1e6 / tick_rate, median(copy_s) * 1e6 / tick_rate, median(copy_s) / median(tick_s),
        seeking);
  });
}

}  // namespace fogline
