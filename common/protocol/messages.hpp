// The reliable messages. Only a mode's fixed objectives have a place: all other positions travel in
// snapshots, behind the gate.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/protocol/objectives.hpp"
#include "common/protocol/proof.hpp"
#include "common/protocol/wire.hpp"
#include "common/world/flight.hpp"

namespace fogline {

inline constexpr std::size_t max_command_bytes = 500;
inline constexpr std::size_t max_text_bytes = 1000;
inline constexpr std::size_t max_title_bytes = 80;
inline constexpr std::size_t max_score_rows = 12;

struct Hello {
  std::uint16_t version = protocol_version;  // the rest is read only if this matches
  std::string name;
  std::uint64_t owner_key = 0;  // makes an operator of the player whose own process runs the server
  bool spectate = false;
};

struct Command {
  std::string text;
};

struct LoginRequest {};

struct Proof {
  Digest digest{};
};

// From a client it asks, and from the server it tells. No tick passes while the match is paused.
struct Pause {
  bool paused = false;
};

using ClientMessage = std::variant<Hello, Command, LoginRequest, Proof, Pause>;

struct Goodbye {
  std::string reason;
  bool may_return = false;  // it was nothing that the player did, and trying again may work
};

struct Welcome {
  std::string hostname;
  std::string name;  // as cleaned and made unique
  int tick_rate = min_tick_rate;
  Tick tick = 0;
  std::uint16_t first_sequence = 0;
  bool is_operator = false;
};

// Asks for a Proof of the password: the one for joining, or after a LoginRequest the operators'.
struct Challenge {
  Salt salt{};
};

// Every command gets one reply, which may come in parts.
struct Reply {
  std::string text;
  bool last = true;
};

struct Notice {
  enum class Topic : std::uint8_t { server, chat, team_chat, kill, banner };

  Topic topic = Topic::server;
  std::string text;
};

struct Rights {
  bool is_operator = false;
};

struct ScoreRow {
  int place = 0;
  std::string name;
  int team = 0;
  int score = 0;
  int deaths = 0;
  int kills = 0;
  bool is_bot = false;
  int ping_ms = 0;
  int livery = 0;

  bool operator==(const ScoreRow&) const = default;
};

struct Scoreboard {
  static constexpr int max_score = 1'000'000;
  static constexpr int max_ping_ms = 999;

  std::string mode;
  std::string headline;
  Tick ends_at = 0;  // 0 for no clock
  int players = 0;
  std::vector<ScoreRow> leaders;
  ScoreRow own;
  std::optional<std::array<int, 2>> team_scores{};  // Red's and Blue's, in a match of teams
  // Set from the end of a round until the next begins. The rows are then its results, and `ends_at` is when
  // the break ends.
  std::string result{};
  bool recorded = false;  // the server is recording the match under a name

  bool operator==(const Scoreboard&) const = default;
};

// What is for one pilot alone. It is sent whenever it changes.
struct PilotStatus {
  std::string hud_line{};
  std::string shot_down_by{};  // while the pilot is dead, if the kill feed named someone
  bool fog_keys = false;       // whether this player may use them
  bool waiting = false;        // a newcomer, who is safe until their first input
  bool spectator = false;
  std::string following{};  // the pilot whose view the snapshots give, if it is another's

  bool operator==(const PilotStatus&) const = default;
};

// Hello and Goodbye come first and keep their start in every version, so a mismatch can always be explained.
using ServerMessage = std::variant<Goodbye, Welcome, Challenge, Reply, Notice, Rights, Scoreboard,
                                   PilotStatus, Objectives, Pause>;

std::vector<std::uint8_t> encode(ClientMessage message);
std::vector<std::uint8_t> encode(ServerMessage message);
std::optional<ClientMessage> parse_client_message(Bytes bytes);
std::optional<ServerMessage> parse_server_message(Bytes bytes);

}  // namespace fogline
