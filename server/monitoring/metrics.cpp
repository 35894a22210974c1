#include "server/monitoring/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "server/monitoring/http.hpp"

namespace fogline {
namespace {

using prometheus::Counter;
using prometheus::Gauge;

double metres(float range_m) {
  return range_m == unlimited_m ? INFINITY : range_m;
}

// A scrape copies the numbers and then writes them out, so it holds no lock while it waits for its reader.
// prometheus-cpp's own web server is not used: it adds metrics under other names, and stopping it takes
// seconds.
class Metrics : public Addon {
 public:
  explicit Metrics(Server& server) : server_(server) {
    add_settings();
    auto& drops = prometheus::BuildCounter()
                      .Name("fogline_drops_total")
                      .Help("Connections that ended or were refused.")
                      .Register(*registry_);
    for (const std::string_view cause : cause_names)
      drops_[cause] = &drops.Add({{"reason", std::string(cause)}});
    server.connections.listen([this](const PlayerEvent& event) {
      using Type = PlayerEvent::Type;
      if (event.type == Type::join) joins_.Increment();
      if (event.type == Type::leave || event.type == Type::refusal) drops_.at(event.reason)->Increment();
    });
    server.game.listen([this](const MatchEvent& event) {
      if (event.type == MatchEvent::Type::round_ended) rounds_.Increment();
    });
  }

  Result<> open() override {
    open_ = true;
    const Endpoint wanted = place_;
    place_.port = 0;
    return move_to(wanted);
  }

  void after_tick(double cost_s) override {
    if (!page_) return;
    tick_seconds_.Observe(cost_s);
    if (cost_s > server_.settings.tick_s()) late_ticks_.Increment();
    read_gauges();
    if (server_.world.tick() % server_.settings.tick_rate == 0) add_up_players();
  }

 private:
  Gauge& gauge(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name("fogline_" + name).Help(help).Register(*registry_).Add({});
  }

  Counter& counter(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("fogline_" + name).Help(help).Register(*registry_).Add({});
  }

  void add_settings() {
    server_.console.add(
        Setting{"metrics_port", "The TCP port for Prometheus, at /metrics. 0 turns it off.", Access::console,
                [this] { return std::to_string(place_.port); },
                [this](Arguments& words) {
                  const auto port = static_cast<std::uint16_t>(words.integer("metrics_port", 0, UINT16_MAX));
                  return words.finish().and_then([&] { return move_to({place_.address, port}); });
                }});
    server_.console.add(Setting{"metrics_bind", "The address on which the metrics are served.",
                                Access::console, [this] { return place_.address.text(); },
                                [this](Arguments& words) {
                                  const auto address = Address::parse(words.word("the address"));
                                  if (!address) words.refuse(address.error());
                                  return words.finish().and_then(
                                      [&] { return move_to({*address, place_.port}); });
                                }});
  }

  // If the new port cannot be opened, all stays as it was.
  Result<> move_to(Endpoint wanted) {
    if (open_ && wanted != place_) {
      if (auto opened = listen(wanted); !opened) return listen(place_).and_then([&] { return opened; });
    }
    place_ = wanted;
    return {};
  }

  Result<> listen(Endpoint where) {
    page_.reset();
    if (where.port == 0) return {};
    read_gauges();
    auto page = HttpPage::open(
        where, "/metrics", "text/plain; version=0.0.4; charset=utf-8",
        [registry = registry_] { return prometheus::TextSerializer().Serialize(registry->Collect()); });
    if (!page) return fail("{}, for the metrics", page.error());
    page_ = std::move(*page);
    server_.connections.transport().log(fmt::format("metrics are at http://{}/metrics", where.text()));
    return {};
  }

  void read_gauges() {
    const Published& weather = *server_.weather.published();
    players_.Set(static_cast<double>(server_.connections.players().size()));
    max_players_.Set(server_.settings.max_clients);
    bots_.Set(server_.game.bots());
    entities_.Set(static_cast<double>(server_.world.entities().size()));
    range_.Set(metres(weather.field.range_m));
    range_limit_.Set(metres(weather.range_limit_m));
  }

  // Once a second, from counts that replication keeps anyway. What a pilot's own game draws unaided, such as
  // their craft, is neither sent nor withheld.
  void add_up_players() {
    const Entities& entities = server_.world.entities();
    const std::vector<Client*>& players = server_.connections.players();
    const auto own = std::ranges::count_if(entities.bodies(), [&](const Body& body) {
      return body.serial != 0 && server_.connections.client_of(static_cast<PilotId>(body.owner)) != nullptr;
    });
    double sent = 0;
    for (const Client* client : players) {
      sent += static_cast<double>(client->player->view.size());
      sent_bytes_.Increment(static_cast<double>(client->player->bytes_per_second));
    }
    sent_.Set(sent);
    withheld_.Set(std::max(static_cast<double>(players.size() * entities.size() - own) - sent, 0.0));
    received_bytes_.Increment(static_cast<double>(server_.connections.received_bytes()) -
                              received_bytes_.Value());
  }

  Server& server_;
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  Gauge& players_ = gauge("players", "People in the match.");
  Gauge& max_players_ = gauge("max_players", "The setting max_clients.");
  Gauge& bots_ = gauge("bots", "Bots in the match.");
  Gauge& entities_ = gauge("entities", "Entities in the world.");
  Gauge& sent_ = gauge("entities_sent", "Entities in a player's view, summed over the players.");
  Gauge& withheld_ = gauge("entities_withheld", "Entities out of a player's view, summed over the players.");
  Gauge& range_ = gauge("range_meters", "The common range of view in force.");
  Gauge& range_limit_ = gauge("range_limit_meters", "The limit on the range under overload, or +Inf.");
  Counter& sent_bytes_ = counter("sent_bytes_total", "Bytes of snapshots sent to players.");
  Counter& received_bytes_ = counter("received_bytes_total", "Bytes of inputs and messages from clients.");
  Counter& joins_ = counter("joins_total", "Players who joined.");
  Counter& rounds_ = counter("rounds_total", "Rounds that were played to their end.");
  Counter& late_ticks_ = counter("late_ticks_total", "Ticks that took longer than the tick rate allows.");
  prometheus::Histogram& tick_seconds_ = prometheus::BuildHistogram()
                                             .Name("fogline_tick_seconds")
                                             .Help("How long a tick's work took, the network included.")
                                             .Register(*registry_)
                                             .Add({}, std::vector{0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008,
                                                                  0.016, 0.025, 0.033, 0.05, 0.1, 0.25});
  std::map<std::string_view, Counter*> drops_;
  Endpoint place_{loopback, 0};
  bool open_ = false;
  std::unique_ptr<HttpPage> page_;
};

}  // namespace

std::unique_ptr<Addon> make_metrics(Server& server) {
  return std::make_unique<Metrics>(server);
}

}  // namespace fogline
