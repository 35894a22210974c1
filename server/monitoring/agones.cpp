#include "server/monitoring/agones.hpp"

#include <array>
#include <cstdlib>
#include <tuple>

#include "common/base/text.hpp"
#include "server/monitoring/sidecar.hpp"

namespace fogline {

Result<std::uint16_t> agones_port() {
  constexpr const char* variable = "AGONES_SDK_HTTP_PORT";
  const char* value = std::getenv(variable);
  const std::array<std::string, 1> word{value != nullptr ? value : "9358"};
  Arguments words(word);
  const auto port = static_cast<std::uint16_t>(words.integer(variable, 1, UINT16_MAX));
  return words.finish().map([&] { return port; });
}

Agones::Agones(Server& server, Rotation& rotation, std::uint16_t sidecar_port)
    : server_(server), rotation_(rotation), sidecar_port_(sidecar_port) {
  server.game.listen([this](const MatchEvent& event) {
    if (life_ && event.type == MatchEvent::Type::round_ended) life_->round_ended();
  });
}

Agones::~Agones() = default;

Result<> Agones::open() {
  sidecar_ = std::make_unique<Sidecar>(sidecar_port_);
  sidecar_->annotate("fingerprint", server_.connections.server_key.text());
  return {};
}

void Agones::after_tick(double /*cost_s*/) {
  const auto players = static_cast<int>(server_.connections.players().size());
  sidecar_->ticked();
  sidecar_->count_players(players, server_.settings.max_clients);
  for (const std::string& news : sidecar_->take_news()) log(news);
  follow_allocation();
  if (life_ && !done_ && life_->is_done(players == 0, server_.world.time_s())) {
    done_ = true;
    log("the match is over and empty, so the server shuts down");
    sidecar_->shut_down();
  }
  if (!sidecar_->has_shut_down()) return;
  const Caller caller{.name = "Agones"};
  Call call{.words = Arguments({}), .caller = caller};
  std::ignore = server_.console.run(std::array<std::string, 1>{"quit"}, call);
}

// The annotations are only ever looked up among the names of maps, modes and presets.
void Agones::follow_allocation() {
  if (rotation_.is_loading() || !server_.finish_map_change()) return;
  if (allocated_ && !life_) life_.emplace(server_.world.time_s());
  auto annotations = sidecar_->take_allocation();
  if (!annotations) return;
  const MatchSetup setup{lower_case((*annotations)["map"]), lower_case((*annotations)["mode"]),
                         lower_case((*annotations)["fog"])};
  if (std::exchange(allocated_, setup) == setup) return;
  life_.reset();
  const Result<> loading = rotation_.load(*allocated_);
  if (loading) {
    log("allocated by Agones, for " + setup.text());
  } else {
    log(fmt::format("allocated by Agones, but {}; the match stays as it was", loading.error()));
    sidecar_->annotate("error", loading.error());
  }
}

}  // namespace fogline
