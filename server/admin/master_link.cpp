#include "server/admin/master_link.hpp"

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/query.hpp"

namespace fogline {
namespace {

constexpr double shortest_wait_s = 5;
constexpr double longest_wait_s = 300;  // a master forgets a server after 15 minutes
constexpr int tries_before_complaining = 3;

}  // namespace

MasterLink::MasterLink(Server& server, Queries& queries, Send send)
    : server_(server), queries_(queries), send_(std::move(send)) {
  server.console.add(
      Setting{"master", "HOST:PORT of a dpmaster that is to list this server. \"\" for none.",
              Access::console, [this] { return registration_.master; },
              [this](Arguments& words) {
                return master_address(joined(words.rest())).map([&](const std::string& master) {
                  registration_ = {master};
                  queries_.set_master({}, {});
                });
              }});
}

// Masters filter by whether a server is empty or full, so they want to hear when that changes.
bool MasterLink::is_due(Fullness fullness) const {
  const Registration& last = registration_;
  if (!last.sent_s) return true;
  double wait_s = longest_wait_s;
  if (last.unanswered > 0) wait_s = std::min(shortest_wait_s * last.unanswered, longest_wait_s);
  if (fullness != last.fullness) wait_s = shortest_wait_s;
  return server_.world.time_s() >= *last.sent_s + wait_s;
}

void MasterLink::after_tick(double /*cost_s*/) {
  Registration& state = registration_;
  if (state.master.empty()) return;
  if (!state.lookup.valid()) {
    const auto players = std::ssize(server_.connections.players());
    Fullness fullness = players == 0 ? Fullness::empty : Fullness::some;
    if (players >= server_.settings.max_clients) fullness = Fullness::full;
    if (!is_due(fullness)) return;
    state.fullness = fullness;
    state.sent_s = server_.world.time_s();
    ++state.unanswered;
    state.lookup = resolve_later(state.master);  // each time, since a master can move
  }
  if (state.lookup.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return;
  const Result<ServerAddress> found = state.lookup.get();
  if (!found) {
    note("cannot reach the master: " + found.error());
    return;
  }
  if (state.unanswered > tries_before_complaining)
    note(fmt::format("the master {} does not answer; can it reach this server's UDP port?", state.master));
  queries_.set_master(found->endpoint.address, [this] {
    registration_.unanswered = 0;
    note("registered with the master " + registration_.master);
  });
  send_(found->endpoint, heartbeat);
}

void MasterLink::note(const std::string& news) {
  if (std::exchange(registration_.news, news) != news) server_.connections.transport().log(news);
}

}  // namespace fogline
