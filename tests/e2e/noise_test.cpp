// The handshake and the first sealed datagrams, against somebody else's Noise.
#include <gmock/gmock.h>

#include "common/net/uplink.hpp"
#include "common/protocol/messages.hpp"
#include "tests/e2e/json.hpp"

namespace fogline {
namespace {

struct Dissononce : Process {
  explicit Dissononce(std::vector<std::string> arguments) : Process(launch(std::move(arguments))) {}

  static Launch launch(std::vector<std::string> arguments) {
    // The system's Python, since the package is the system's.
    arguments.insert(arguments.begin(), {"/usr/bin/python3", FOGLINE_SOURCE_DIR "/tests/e2e/noise_peer.py"});
    return {arguments};
  }

  std::string value(const std::string& name) {
    if (!prints(name + " ")) throw std::runtime_error("no " + name + "\n" + err());
    const std::size_t start = out().find(name + " ") + name.size() + 1;
    eventually([&] { return out().find('\n', start) != std::string::npos; });
    return out().substr(start, out().find('\n', start) - start);
  }
};

TEST(Dissononce, JoinsOurServer) {
  ServerProcess server;
  Dissononce client(
      {"client", std::to_string(server.endpoint.port), to_hex(encode(Hello{.name = "python"}))});
  std::vector<std::uint8_t> welcome(client.value("message").size() / 2);
  ASSERT_TRUE(from_hex(client.value("message"), welcome));
  EXPECT_EQ(std::get<Welcome>(parse_server_message(welcome).value()).name, "python");
  const Json status = status_of(server);
  EXPECT_EQ(status["key"], client.value("other"));
  EXPECT_EQ(status["players"][0]["key"], client.value("own"));
}

TEST(Dissononce, ServesOurClient) {
  Dissononce server({"server"});
  Uplink link = Uplink::open({loopback, static_cast<std::uint16_t>(std::stoi(server.value("port")))},
                             {.server = Fingerprint::parse(server.value("own")).value()})
                    .value();
  const std::vector<std::uint8_t> hello = encode(Hello{.name = "ada"});
  link.send(Channel::messages, hello);
  eventually([&] {
    link.receive([](Channel, Bytes) {});
    link.flush();
    return server.wait(0) >= 0;
  });
  EXPECT_EQ(server.value("message"), to_hex(hello));
  EXPECT_EQ(server.value("hash"), to_hex(link.handshake_hash()));
}

}  // namespace
}  // namespace fogline
