#include "server/app/service.hpp"

#include <thread>

#include "common/base/time.hpp"
#include "common/recording/folder.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/master_link.hpp"
#include "server/admin/match_log.hpp"
#include "server/admin/recordings.hpp"

namespace fogline {
namespace {

constexpr double console_budget_s = 0.005;  // of each tick, so that a long script does not stall the match
// After a stall the server catches up on this much and lets the rest go, so it cannot spiral.
constexpr double most_catch_up_s = 0.25;
constexpr double farewell_s = 0.5;

}  // namespace

Service::Service(Options options)
    : options_(std::move(options)),
      server_(server_options()),
      bans_(server_, {state_folder() / "bans.txt", options_.rehearsal}),
      mutes_(server_, {state_folder() / "mutes.txt", options_.rehearsal}),
      operators_(options_.rehearsal ? "" : state_folder() / "operators.txt",
                 "Fogline's kept operators: on each line, a fingerprint and a name to know it by."),
      rotation_(server_),
      votes_(server_, rotation_),
      rcon_(server_),
      queries_(server_),
      shell_(server_.console, {}, [this](const Answer& answer) {
        if (const std::string text = answer_text(answer); !text.empty()) options_.print(text);
      }) {
  add_commands(server_, times_);
  add_operator_commands(server_, operators_);
  add(std::make_unique<MatchLog>(server_));
  add(std::make_unique<Recordings>(server_, recordings_folder()));
  add(std::make_unique<MasterLink>(server_, queries_, [this](Endpoint to, std::string_view text) {
    listener_->send_out_of_band(to, text);
  }));
  load_lists();
}

void Service::load_lists() {
  for (const Result<>& loaded : {bans_.load(), mutes_.load(), operators_.load()}) {
    if (!loaded) log(loaded.error());
  }
}

ServerOptions Service::server_options() {
  return {.transport = {.send = [this](PeerId peer, Channel channel,
                                       Bytes bytes) { listener_->send(peer, channel, bytes); },
                        .close = [this](PeerId peer) { listener_->close(peer); },
                        .admitted = [this](PeerId peer) { listener_->admit(peer); },
                        .ping_ms = [this](PeerId peer) { return listener_->ping_ms(peer); },
                        .log = [this](std::string_view message) { log(message); }},
          .paths = SearchPaths::standard(),
          .terrains = options_.terrains,
          .secret = secret_number(),
          .public_seed = secret_number(),
          .cores = static_cast<int>(std::thread::hardware_concurrency())};
}

void Service::log(std::string_view message) {
  if (early_log_) {
    early_log_->emplace_back(message);
  } else {
    options_.log(message);
  }
}

Result<> Service::configure(std::string text, std::string origin, Shell::Trace trace) {
  Result<> result;
  Shell shell(server_.console, {.name = origin}, [&](const Answer& answer) {
    if (!answer) result = failure(answer);
    if (answer && !answer->empty()) options_.print(answer_text(answer));
  });
  shell.trace = std::move(trace);
  shell.submit(std::move(text), std::move(origin));
  for (shell.run(SIZE_MAX); !shell.idle(); shell.run(SIZE_MAX))
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return result;
}

// With another key the server would be a stranger to its players, and its kept operators and banned keys
// strangers to it. So a file that cannot be read stops the start. It goes on only where there is surely none,
// and none can be made.
Result<KeyPair> Service::load_key() {
  if (!options_.keeps_key) return KeyPair();
  const std::filesystem::path file = state_folder() / "server.key";
  const Result<Secret> secret = load_secret(file, std::bind_front(&Service::log, this));
  if (secret) return KeyPair(*secret);
  std::error_code unknown;
  const std::filesystem::file_status found = symlink_status(file, unknown);
  if (!status_known(found)) {
    return fail("cannot look for {}: {}. Mend its folder, or name another in XDG_STATE_HOME.", file.string(),
                unknown.message());
  }
  if (exists(found)) return fail("{}. Restore it, or move it away to start with a new key.", secret.error());
  log(secret.error() +
      ". The server's key will change when it restarts, and players will be warned of that.");
  return KeyPair();
}

std::string Service::address_at(std::string_view host) const {
  return fmt::format("{}:{}#{}", host, port(), server_.connections.server_key.text());
}

Result<> Service::open(Endpoint local) {
  const Result<KeyPair> key = load_key();
  if (!key) return failure(key);
  server_.open();
  Connections& connections = server_.connections;
  connections.server_key = Fingerprint::of(key->public_key);
  auto listener = Listener::open(local, *key, server_.settings.max_clients,
                                 {.connected = std::bind_front(&Connections::connect, &connections),
                                  .path_changed = std::bind_front(&Connections::change_path, &connections),
                                  .received = std::bind_front(&Connections::receive, &connections),
                                  .disconnected = std::bind_front(&Connections::disconnect, &connections),
                                  .queried = std::bind_front(&Queries::answer, &queries_)});
  if (!listener) return failure(listener);
  listener_ = std::move(*listener);
  if (auto opened = rcon_.open(port()); !opened) return opened;
  for (const auto& addon : addons_) {
    if (auto opened = addon->open(); !opened) return opened;
  }
  const std::vector<std::string> held = *std::exchange(early_log_, std::nullopt);
  for (const std::string& message : held) log(message);
  return {};
}

void Service::run(const std::function<bool()>& should_stop, const NextLine& next_line) {
  const double period_s = 1.0 / server_.settings.tick_rate;
  for (double due_s = steady_seconds(); !server_.quit_requested() && !should_stop();) {
    const double receiving_s = listener_->receive_until(due_s);
    const double start_s = steady_seconds();
    shell_.run_lines(next_line, [&] {
      return !server_.quit_requested() && steady_seconds() < start_s + console_budget_s;
    });
    rcon_.poll();
    votes_.tick();
    rotation_.tick();
    server_.simulate();
    const double simulated_s = steady_seconds();
    server_.publish();
    listener_->flush(&server_.workers());
    const double end_s = steady_seconds();
    times_.add((receiving_s + end_s - start_s) * 1000, server_.settings.tick_rate);
    server_.account({receiving_s + end_s - start_s, end_s - simulated_s});
    for (const auto& addon : addons_) addon->after_tick(receiving_s + end_s - start_s);
    if (server_.world.tick() % server_.settings.tick_rate == 0 && memory_.has_much_been_freed(server_))
      options_.release_memory();
    due_s = std::max(due_s + period_s, end_s - most_catch_up_s);
  }
  server_.connections.drop_all("the server is shutting down");
  listener_->flush();
  const double give_up_s = steady_seconds() + farewell_s;
  while (listener_->connections() > 0 && steady_seconds() < give_up_s)
    listener_->receive_until(steady_seconds() + 0.01);
}

}  // namespace fogline
