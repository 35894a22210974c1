#include "common/protocol/messages.hpp"

#include <array>
#include <utility>

namespace fogline {
namespace {

constexpr Tick max_tick = (Tick{1} << 48) - 1;

void byte_fields(auto& stream, std::span<std::uint8_t> bytes) {
  for (std::uint8_t& byte : bytes) stream.field(byte, 0, UINT8_MAX);
}

void fields(auto& stream, Hello& hello) {
  stream.field(hello.version, 0, UINT16_MAX);
  if (hello.version != protocol_version) return;
  stream.field(hello.name, max_title_bytes);
  auto key = std::bit_cast<std::array<std::uint8_t, 8>>(hello.owner_key);
  byte_fields(stream, key);
  hello.owner_key = std::bit_cast<std::uint64_t>(key);
  stream.field(hello.spectate);
}

void fields(auto& stream, Command& command) {
  stream.field(command.text, max_command_bytes);
}

void fields(auto& /*stream*/, LoginRequest& /*request*/) {}

void fields(auto& stream, Proof& proof) {
  byte_fields(stream, proof.digest);
}

void fields(auto& stream, Pause& pause) {
  stream.field(pause.paused);
}

void fields(auto& stream, Goodbye& goodbye) {
  stream.field(goodbye.reason, max_text_bytes);
  stream.field(goodbye.may_return);
}

void fields(auto& stream, Welcome& welcome) {
  stream.field(welcome.hostname, max_title_bytes);
  stream.field(welcome.name, max_name_bytes);
  stream.field(welcome.tick_rate, min_tick_rate, max_tick_rate);
  stream.field(welcome.tick, 0, max_tick);
  stream.field(welcome.first_sequence, 0, UINT16_MAX);
  stream.field(welcome.is_operator);
}

void fields(auto& stream, Challenge& challenge) {
  byte_fields(stream, challenge.salt);
}

void fields(auto& stream, Reply& reply) {
  stream.field(reply.text, max_text_bytes);
  stream.field(reply.last);
}

void fields(auto& stream, Notice& notice) {
  stream.field(notice.topic, 0, static_cast<int>(Notice::Topic::banner));
  stream.field(notice.text, max_text_bytes);
}

void fields(auto& stream, Rights& rights) {
  stream.field(rights.is_operator);
}

void fields(auto& stream, ScoreRow& row) {
  stream.field(row.place, 0, UINT16_MAX);
  stream.field(row.name, max_name_bytes);
  stream.field(row.team, 0, 2);
  stream.field(row.score, -Scoreboard::max_score, Scoreboard::max_score);
  stream.field(row.deaths, 0, Scoreboard::max_score);
  stream.field(row.kills, 0, Scoreboard::max_score);
  stream.field(row.is_bot);
  stream.field(row.ping_ms, 0, Scoreboard::max_ping_ms);
  stream.field(row.livery, 0, livery_count - 1);
}

void fields(auto& stream, Scoreboard& board) {
  stream.field(board.mode, max_title_bytes);
  stream.field(board.headline, max_title_bytes);
  stream.field(board.ends_at, 0, max_tick);
  stream.field(board.players, 0, UINT16_MAX);
  stream.count(board.leaders, max_score_rows);
  for (ScoreRow& row : board.leaders) fields(stream, row);
  fields(stream, board.own);
  if (stream.present(board.team_scores)) {
    for (int& score : *board.team_scores) stream.field(score, -Scoreboard::max_score, Scoreboard::max_score);
  }
  stream.field(board.result, max_title_bytes);
  stream.field(board.recorded);
}

void fields(auto& stream, PilotStatus& status) {
  stream.field(status.hud_line, max_title_bytes);
  stream.field(status.shot_down_by, max_name_bytes);
  stream.field(status.fog_keys);
  stream.field(status.waiting);
  stream.field(status.spectator);
  stream.field(status.following, max_name_bytes);
}

void label_fields(auto& stream, std::string& label, Rgb& color, vec3& place) {
  constexpr auto edge = static_cast<int>(world_edge_m);
  stream.field(label, max_name_bytes);
  for (int axis = 0; axis < 3; ++axis) {
    stream.field(color[axis], 0, UINT8_MAX);
    stream.field(place[axis], -edge, edge);
  }
}

void fields(auto& stream, Objectives& objectives) {
  stream.count(objectives.waypoints, max_waypoints);
  for (Waypoint& waypoint : objectives.waypoints) {
    label_fields(stream, waypoint.label, waypoint.color, waypoint.position);
    stream.field(waypoint.tied_to, max_name_bytes);
  }
  stream.count(objectives.zones, max_zones);
  for (Zone& zone : objectives.zones) {
    label_fields(stream, zone.label, zone.color, zone.centre);
    stream.field(zone.shape, 0, static_cast<int>(Zone::Shape::ball));
    for (float* radius_m : {&zone.first_radius_m, &zone.last_radius_m})
      stream.field(*radius_m, 0, static_cast<int>(max_zone_radius_m));
    for (Tick* tick : {&zone.first_tick, &zone.last_tick}) stream.field(*tick, 0, max_tick);
  }
}

template <typename Variant>
std::vector<std::uint8_t> encode_any(Variant& message) {
  std::array<std::uint8_t, max_datagram_bytes> buffer;
  BitWriter out(buffer);
  out.put(message.index(), 8);
  std::visit([&](auto& alternative) { fields(out, alternative); }, message);
  return {out.bytes().begin(), out.bytes().end()};
}

template <typename Variant>
std::optional<Variant> parse_any(Bytes bytes) {
  BitReader in(bytes);
  const std::size_t tag = in.get(8);
  if (tag >= std::variant_size_v<Variant>) return std::nullopt;
  Variant message;
  [&]<std::size_t... Tags>(std::index_sequence<Tags...>) {
    ((tag == Tags ? fields(in, message.template emplace<Tags>()) : void()), ...);
  }(std::make_index_sequence<std::variant_size_v<Variant>>{});
  return in.ok() ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace

std::vector<std::uint8_t> encode(ClientMessage message) {
  return encode_any(message);
}

std::vector<std::uint8_t> encode(ServerMessage message) {
  return encode_any(message);
}

std::optional<ClientMessage> parse_client_message(Bytes bytes) {
  return parse_any<ClientMessage>(bytes);
}

std::optional<ServerMessage> parse_server_message(Bytes bytes) {
  return parse_any<ServerMessage>(bytes);
}

}  // namespace fogline
