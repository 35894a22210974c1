#include "tests/fuzz/targets.hpp"

#include <array>
#include <cmath>
#include <stdexcept>

#include "client/core/contacts.hpp"
#include "client/discovery/server_search.hpp"
#include "common/base/text.hpp"
#include "common/protocol/query.hpp"
#include "server/admin/queries.hpp"
#include "server/admin/rcon_session.hpp"
#include "tests/fuzz/recording_target.hpp"
#include "tests/fuzz/transport_targets.hpp"
#include "tests/support/reference.hpp"

namespace fogline {
namespace {

using namespace std::string_literals;

constexpr const char* busy_sky =
    "fog range 400; mode dogfight; bots 2; spawn drones 3 0 400 0 300; spawn marker 0 400 0; spawn light 9 "
    "400 0 1 0 0";

// Each packet is a byte with the channel and the length's high bits, the length's low byte, and then the
// data.
void append_packet(std::string& packets, Channel channel, Bytes bytes) {
  packets += static_cast<char>(bytes.size() >> 8 << 1 | static_cast<std::size_t>(channel));
  packets += static_cast<char>(bytes.size());
  packets.append(bytes.begin(), bytes.end());
}

void for_each_packet(std::string_view packets, const Send& receive) {
  Bytes rest(reinterpret_cast<const std::uint8_t*>(packets.data()), packets.size());
  for (int count = 0; rest.size() >= 2 && count < 64; ++count) {
    const Bytes data =
        rest.subspan(2, std::min<std::size_t>((rest[0] >> 1 & 7) << 8 | rest[1], rest.size() - 2));
    // A copy of its own lets the sanitizer see a read past the end.
    receive(static_cast<Channel>(rest[0] & 1), std::vector(data.begin(), data.end()));
    rest = rest.subspan(2 + data.size());
  }
}

struct Recording {
  std::string to_server;
  std::string to_client;
};

Recording honest_traffic() {
  Recording recording;
  Match match({busy_sky});
  Seat& seat = match.connect({"ada"});
  seat.up.deliver(1, [&](Channel channel, Bytes bytes) {
    append_packet(recording.to_server, channel, bytes);
    match.server.connections.receive(seat.peer, channel, bytes);
  });
  seat.tamper = [&](Channel channel, Bytes bytes, const Send& send) {
    append_packet(recording.to_server, channel, bytes);
    send(channel, bytes);
  };
  seat.stick = {.forward = 1, .yaw = 0.5f, .fire = true};
  seat.session().command("say hello");
  for (int tick = 0; tick < 18; ++tick) {
    match.tick();
    if (tick == 3) match.must("teleport ada 0 400 50; fog fade 1 bank 0 400 0 100 0.01");
    if (tick == 12) match.must("despawn");
    seat.down.deliver(match.now_s(), [&](Channel channel, Bytes bytes) {
      append_packet(recording.to_client, channel, bytes);
      seat.client->receive(channel, bytes);
    });
  }
  return recording;
}

bool from_client(std::string_view input) {
  Match match({busy_sky});
  Server& server = match.server;
  const Configstrings strings = server.weather.published()->strings;
  const PeerId peer = match.connect({}).peer;
  for_each_packet(input, [&](Channel channel, Bytes bytes) {
    server.connections.receive(peer, channel, bytes);
    server.tick();
  });
  require(server.weather.published()->strings == strings && !server.quit_requested(),
          "a player changed the server");
  return !server.connections.players().empty();
}

bool from_server(std::string_view input) {
  static const auto terrains = std::make_shared<TerrainSource>(low_hills, std::launch::deferred);
  GameClient client({}, [](Channel, Bytes) {}, terrains);
  client.session().command("status");
  double now_s = 0;
  for_each_packet(input, [&](Channel channel, Bytes bytes) {
    client.receive(channel, bytes);
    client.update(now_s += 0.03, {.forward = 1, .fire = true});
    if (!client.has_scene()) return;
    const Scene& scene = client.scene();
    find_contacts(scene);
    require(std::isfinite(glm::length(scene.own.position) + glm::length(scene.fog_color)),
            "the scene is not finite");
    for (const SceneEntity& entity : scene.entities) {
      require(std::isfinite(glm::length(entity.position)) && entity.look.name == printable(entity.look.name),
              "an entity is not clean");
    }
  });
  for (const Notice& notice : client.session().take_notices())
    require(notice.text == printable(notice.text), "a notice is not clean");
  return client.has_scene() && !client.session().ended();
}

// As an operator, since the server's own console may read files and load code.
bool console(std::string_view input) {
  Match match;
  Seat& seat = match.join("ada");
  bool understood = true;
  Configstrings before = match.server.weather.published()->strings;
  Shell shell(match.server.console, {Access::op, "ada", 0}, [&](const Answer& answer) {
    const std::string text = answer_text(answer);
    require(text == printable_lines(text), "a reply is not clean");
    require(answer || match.server.weather.published()->strings == before,
            "a refused command changed the fog");
    understood &= answer.has_value();
  });
  shell.submit(std::string(input));
  may_hold_secret(input);
  match.server.console.completions(input.substr(0, 80));
  const auto playing = [&] {
    return !match.server.connections.players().empty() && match.server.world.entities().size() < 2000;
  };
  for (int count = 0; count < 12 && !shell.idle() && playing(); ++count) {
    before = match.server.weather.published()->strings;
    shell.run(1);
    match.tick();
    require(leak_in_view(match, seat).empty(), "something past the range was sent");
  }
  require(!seat.session().ended() || seat.session().ended()->find("kicked") != std::string::npos,
          "the client could not follow");
  return understood;
}

bool configstrings(std::string_view input) {
  ConfigCells cells;
  BitReader in(Bytes(reinterpret_cast<const std::uint8_t*>(input.data()), input.size()));
  cells.read(in);
  const auto plan = cells.plan();
  if (!in.ok() || !plan) return false;
  const Configstrings strings = conditions_at(*plan, 20, min_tick_rate).strings;
  const auto map = parse_map(strings[cs_terrain], "");
  require(!map || parse_map(map_text(*map), "") == *map, "a map does not read back");
  const auto fog = read_fog(strings);
  if (!fog) return false;
  const FogField field(*fog);
  for (const vec3 point : {vec3(0), vec3(1, 0, 0), vec3(300, -200, 5), vec3(0, sky_distance_m, 0)}) {
    const float factor = field.factor({}, point);
    require(factor >= 0 && factor <= 1.001f, "a fog factor is out of range");
    require(glm::length(point) <= field.range_m * 1.001f + 0.001f || factor == 0,
            "something shows past the range");
  }
  return map && read_sky(strings);
}

bool rcon(std::string_view input) {
  Console echoes({.quit = [] {}});
  // A long reply, in place of reading files.
  echoes.add({"exec", "", "", Access::console, [](Call&) { return std::string(9000, '\n'); }});
  RconContext context{echoes, [](std::string_view) {}, "sesame"};
  RconSession session(context, loopback);
  const bool may_know = input.find("sesame") != std::string_view::npos;
  for (int step = 0; step < 200 && (!input.empty() || session.busy()); ++step) {
    if (session.wants_input()) {
      const std::string_view part = input.substr(0, 7 + 16 * step);
      session.receive(part);
      input.remove_prefix(part.size());
    }
    session.advance(step);
    require(may_know || !session.authenticated(), "a stranger got in");
  }
  return session.authenticated();
}

bool query(std::string_view input) {
  static const Match match({"bots 80"});
  for (const auto& [key, value] : parse_info_reply(input).value_or(ServerInfo{}))
    require(value == printable(value), "a value is not clean");
  const std::string reply = Queries(match.server).answer(loopback, input);
  require(reply.size() + out_of_band.size() <= max_datagram_bytes, "a reply is too long");
  require(!reply.starts_with("info") || parse_info_reply(reply)->at("mapname") == "alps",
          "a challenge forged a value");
  return !reply.empty() || parse_info_reply(input);
}

// The first line is from the master. The rest is what each server that it lists adds to an honest start.
bool discovery(std::string_view input) {
  constexpr Endpoint master{{{198, 51, 100, 1}}, default_master_port};
  const std::size_t end = std::min(input.find('\n'), input.size());
  std::vector<std::pair<Endpoint, std::string>> questions;
  ServerSearch search(master, [&](Endpoint to, std::string_view text) {
    require(!to.address.is_loopback() && to.address.octets[0] < 224, "a master aimed the client");
    if (const auto query = parse_query(text.substr(out_of_band.size())))
      questions.emplace_back(to, query->challenge);
  });
  search.receive(master, fmt::format("{}{}", out_of_band, input.substr(0, end)), 0);
  for (int step = 0; search.advance(step * 0.25); ++step) {
    for (const auto& [to, challenge] : std::exchange(questions, {})) {
      search.receive(to,
                     fmt::format("{}infoResponse\n\\challenge\\{}\\gamename\\Fogline\\x\\{}", out_of_band,
                                 challenge, input.substr(end)),
                     step * 0.25);
    }
  }
  const std::vector<FoundServer> servers = search.servers();
  require(servers.size() <= ServerSearch::most_servers, "the list has no bound");
  for (const FoundServer& server : servers) {
    const std::string text = server.name + server.mode + server.map + server.fog;
    require(text == printable(text) && text.size() < 300 && server.players >= 0,
            "a server's text is not clean");
  }
  return !servers.empty();
}

constexpr std::array<FuzzTarget, 10> targets{{
    {"recording", fuzz_recording, recording_seeds},
    {"handshake", fuzz_handshake, handshake_seeds},
    {"datagrams", fuzz_datagrams, datagram_seeds},
    {"from_client", from_client, [] { return std::vector{honest_traffic().to_server}; }},
    {"from_server", from_server, [] { return std::vector{honest_traffic().to_client}; }},
    {"console", console,
     [] {
       return std::vector{
           "fog fade 0.2 linear 10 500; fog thinner; fog toggle; fog on; fog range 90; fog exp2 1e-3 // note"s,
           "fog for ada fade 1 layer 900 0.5\nfog bank 1 2 3 40 0.1; fog colour #10203040; fog for 0 reset; fog none"s,
           "fog cycle 0.1 night valley; time 23 1; sky 1; fog preset mist; set fog_epsilon 0.05; fog cycle off"s,
           "teleport ada 1 2 3 4 5; spawn marker 1 2 3 4 1 1 1; spawn drones 2 near 0; spawn light 0 9 0 #ffffff; despawn"s,
           "mode hunt; bots 2; set teams 1; set time_limit 0.001; restart; map islands 4; say \"a;b\"; status json; help fog"s,
           "mode dogfight; spawn drones 3 0 0 0 10; set fog_light_scale 16; set fog_keys all; configstrings; kick ada bye"s};
     }},
    {"configstrings", configstrings,
     [] {
       const Match match(
           {"fog linear 5 900; fog layer 300 0.1; fog bank 1 2 3 40 0.5; fog fade 2 preset dusk"});
       std::string changes;
       for (const ConfigPiece& piece : ConfigFeed().pieces(0, match.server.weather.published()->plan))
         changes += piece.text;
       return std::vector{changes};
     }},
    {"rcon", rcon,
     [] {
       return std::vector{"\x10\0\0\0\1\0\0\0\3\0\0\0sesame\0\0\x16\0\0\0\2\0\0\0\2\0\0\0echo a; exec\0\0"s};
     }},
    {"discovery", discovery,
     [] {
       return std::vector{
           "getserversResponse\\\xCB\0\x71\7\x6C\x34\\EOT\0\0\0\n\\hostname\\a\\fog_range\\400"s};
     }},
    {"query", query,
     [] {
       return std::vector{"getinfo xyz\n"s, "getstatus\0"s, "infoResponse\n\\hostname\\a\\clients\\2"s};
     }},
}};

}  // namespace

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

std::span<const FuzzTarget> fuzz_targets() {
  return targets;
}

}  // namespace fogline
