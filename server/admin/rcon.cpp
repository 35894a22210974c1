#include "server/admin/rcon.hpp"

#include <algorithm>
#include <array>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <list>

#include "common/net/sockets.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/rcon_session.hpp"

namespace fogline {
namespace {

using asio::ip::tcp;

constexpr std::size_t most_connections = 32;
constexpr double unauthenticated_limit_s = 15;
constexpr double stalled_limit_s = 30;

struct Connection {
  Connection(tcp::socket accepted, RconContext& context, Address address, double now_s)
      : socket(std::move(accepted)), session(context, address), opened_s(now_s), flushed_s(now_s) {}

  // Returns false once it should close. No more is read or run while a reply is waiting to be taken.
  bool serve(double now_s) {
    asio::error_code error;
    if (output.empty() && !at_end && session.wants_input()) {
      std::array<char, RconSession::max_packet_bytes> block;
      session.receive({block.data(), socket.read_some(asio::buffer(block), error)});
      at_end = error && error != asio::error::would_block;
    }
    if (output.empty()) output = session.advance(now_s);
    if (!output.empty()) {
      output.erase(0, socket.write_some(asio::buffer(output), error));
      if (error && error != asio::error::would_block) return false;
    }
    if (!output.empty()) return now_s - flushed_s < stalled_limit_s;
    flushed_s = now_s;
    if (session.ended() || (at_end && !session.busy())) return false;
    return session.authenticated() || now_s - opened_s < unauthenticated_limit_s;
  }

  tcp::socket socket;
  RconSession session;
  std::string output;
  double opened_s;
  double flushed_s;
  bool at_end = false;
};

}  // namespace

struct Rcon::Impl {
  struct Place {
    Address address = loopback;
    std::uint16_t port = 0;  // 0 for the game's
  };

  Server& server;
  RconContext context;
  Place place{};
  std::uint16_t game_port = 0;  // 0 until the server opens
  asio::io_context io{};
  std::optional<tcp::acceptor> acceptor{};
  std::list<Connection> connections{};

  tcp::endpoint endpoint_of(Place where) const {
    return {asio::ip::address_v4(where.address.octets), where.port != 0 ? where.port : game_port};
  }

  Result<> listen(Place where) {
    const tcp::endpoint endpoint = endpoint_of(where);
    try {
      claim_tcp_port(acceptor.emplace(io, endpoint.protocol()).native_handle());
      acceptor->bind(endpoint);
      acceptor->listen();
      acceptor->non_blocking(true);
    } catch (const asio::system_error& error) {
      acceptor.reset();
      return fail("cannot open TCP port {} on {} for RCON: {}", endpoint.port(), where.address.text(),
                  error.code().message());
    }
    context.log(fmt::format("RCON is listening on TCP {}:{}", where.address.text(), endpoint.port()));
    return {};
  }

  // If the new port cannot be opened, all stays as it was.
  Result<> configure(Place where, const std::string& password) {
    const bool was_listening = acceptor.has_value();
    if (password.empty()) {
      acceptor.reset();
    } else if (game_port != 0 && (!was_listening || endpoint_of(where) != endpoint_of(place))) {
      if (auto opened = listen(where); !opened)
        return was_listening ? listen(place).and_then([&] { return opened; }) : opened;
    }
    place = where;
    context.password = password;
    return {};
  }

  void accept(double now_s) {
    for (std::size_t count = 0; acceptor && count < most_connections / 4; ++count) {
      asio::error_code error;
      tcp::endpoint from;
      tcp::socket socket = acceptor->accept(from, error);
      if (error || socket.non_blocking(true, error)) return;
      // Strangers who hold connections open make way, oldest first, so they cannot lock the admin out.
      if (connections.size() == most_connections) {
        const auto stranger =
            std::ranges::find_if(connections, [](const Connection& c) { return !c.session.authenticated(); });
        if (stranger == connections.end()) continue;
        connections.erase(stranger);
      }
      connections.emplace_back(std::move(socket), context, Address{from.address().to_v4().to_bytes()}, now_s);
    }
  }
};

Rcon::Rcon(Server& server) : impl_(new Impl{server, {server.console, server.connections.transport().log}}) {
  Impl& rcon = *impl_;
  Console& console = server.console;
  console.add(password_setting(
      "rcon_password", "What RCON clients must give. \"\" turns RCON off.",
      [&rcon](const std::string& password) { return rcon.configure(rcon.place, password); }));
  console.add(Setting{"rcon_bind", "The address on which RCON listens.", Access::console,
                      [&rcon] { return rcon.place.address.text(); },
                      [&rcon](Arguments& words) {
                        const auto address = Address::parse(words.word("the address"));
                        if (!address) words.refuse(address.error());
                        return words.finish().and_then([&] {
                          return rcon.configure({*address, rcon.place.port}, rcon.context.password);
                        });
                      }});
  console.add(Setting{"rcon_port", "RCON's TCP port. 0 is the game's port number.", Access::console,
                      [&rcon] { return std::to_string(rcon.endpoint_of(rcon.place).port()); },
                      [&rcon](Arguments& words) {
                        const auto port =
                            static_cast<std::uint16_t>(words.integer("rcon_port", 0, UINT16_MAX));
                        return words.finish().and_then([&] {
                          return rcon.configure({rcon.place.address, port}, rcon.context.password);
                        });
                      },
                      false, [&rcon] { return std::to_string(rcon.place.port); }});
  console.add(
      {"more", "", "Show the next page of a long reply over RCON.", Access::console, [&rcon](Call& call) {
         return call.words.finish().map([&] { return take_page(*rcon.context.unread); });
       }});
}

Rcon::~Rcon() = default;

Result<> Rcon::open(std::uint16_t game_port) {
  impl_->game_port = game_port;
  return impl_->configure(impl_->place, impl_->context.password);
}

void Rcon::poll() {
  const double now_s = impl_->server.world.time_s();
  impl_->accept(now_s);
  impl_->connections.remove_if([&](Connection& connection) { return !connection.serve(now_s); });
}

}  // namespace fogline
