#include "client/discovery/server_browser.hpp"

#include <mutex>
#include <thread>

#include "common/base/time.hpp"
#include "common/net/udp_socket.hpp"
#include "common/protocol/wire.hpp"

namespace fogline {
namespace {

constexpr double longest_nap_s = 0.02;
constexpr int datagrams_per_pass = 256;

std::vector<Endpoint> lan_broadcasts() {
  std::vector<Address> addresses = broadcast_addresses();
  // A server on this machine hears a broadcast too, so this is only for a machine on no network.
  if (addresses.empty()) addresses.push_back(loopback);
  std::vector<Endpoint> endpoints;
  for (const Address address : addresses) {
    for (int offset = 0; offset < ServerBrowser::lan_ports; ++offset)
      endpoints.push_back({address, static_cast<std::uint16_t>(default_port + offset)});
  }
  return endpoints;
}

// `show` is given what has been found so far, and says whether anyone still cares.
Result<> search(const std::optional<std::string>& master,
                const std::function<bool(std::vector<FoundServer>)>& show) {
  if (master && master->empty()) return fail("no master server is set; name one with 'set master HOST:PORT'");
  const auto found = master ? master_address(*master).and_then(resolve) : ServerAddress{};
  if (!found) return failure(found);
  const auto socket = UdpSocket::open({});
  if (!socket) return failure(socket);
  if (!master) socket->allow_broadcasts();
  const auto send = [&](Endpoint to, std::string_view text) { socket->send(to, text); };
  ServerSearch search = master ? ServerSearch(found->endpoint, send) : ServerSearch(lan_broadcasts(), send);

  const double start_s = steady_seconds();
  while (search.advance(steady_seconds() - start_s)) {
    socket->wait(longest_nap_s);
    for (int count = 0; count < datagrams_per_pass; ++count) {
      const auto datagram = socket->receive();
      if (!datagram) break;
      search.receive(datagram->from, datagram->data, steady_seconds() - start_s);
    }
    if (!show(search.servers())) return {};
  }
  if (master && !search.master_answered()) return fail("the master server {} does not answer", found->name);
  return {};
}

}  // namespace

struct ServerBrowser::Board {
  std::mutex mutex;
  Findings findings{.searching = true};
};

void ServerBrowser::search_lan() {
  start({});
}

void ServerBrowser::search_master(std::string host_and_port) {
  start(std::move(host_and_port));
}

void ServerBrowser::start(std::optional<std::string> master) {
  board_ = std::make_shared<Board>();
  std::thread([master = std::move(master), watched = std::weak_ptr(board_)] {
    const auto post = [&](const auto& change) {
      const std::shared_ptr<Board> board = watched.lock();
      if (!board) return false;
      const std::scoped_lock lock(board->mutex);
      change(board->findings);
      return true;
    };
    const Result<> done = search(master, [&](std::vector<FoundServer> servers) {
      return post([&](Findings& findings) { findings.servers = std::move(servers); });
    });
    post([&](Findings& findings) {
      findings.searching = false;
      if (!done) findings.trouble = done.error();
    });
  }).detach();
}

Findings ServerBrowser::findings() const {
  if (!board_) return {};
  const std::scoped_lock lock(board_->mutex);
  return board_->findings;
}

}  // namespace fogline
