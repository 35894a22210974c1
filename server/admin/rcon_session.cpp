#include "server/admin/rcon_session.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "common/base/lines.hpp"
#include "common/base/text.hpp"
#include "common/protocol/proof.hpp"

namespace fogline {
namespace {

constexpr std::int32_t response_value = 0;
constexpr std::int32_t exec_command = 2;
constexpr std::int32_t auth_response = 2;
constexpr std::int32_t auth = 3;
constexpr std::int32_t refused_id = -1;

constexpr std::int32_t empty_packet_bytes = 10;  // an id, a type and two NULs
constexpr std::size_t max_body_bytes =
    RconSession::max_packet_bytes - sizeof(std::int32_t) - empty_packet_bytes;
constexpr std::size_t page_bytes = 3500;
constexpr double end_marker_wait_s = 0.25;  // Nagle's algorithm can hold a marker back for 0.2 s
constexpr std::size_t most_reply_bytes = 4 << 20;
constexpr std::size_t commands_per_advance = 16;

std::int32_t number_at(std::string_view bytes, std::size_t offset) {
  std::int32_t number = 0;
  std::memcpy(&number, &bytes[offset], sizeof number);
  return number;
}

std::string encode(std::int32_t id, std::int32_t type, std::string_view body) {
  const std::array header{empty_packet_bytes + static_cast<std::int32_t>(body.size()), id, type};
  const auto bytes = std::bit_cast<std::array<char, sizeof header>>(header);
  return std::string(bytes.begin(), bytes.end()).append(body).append(2, '\0');
}

// Cuts between characters, since clients decode each packet by itself.
std::string take_piece(std::string& text) {
  std::string piece = text.substr(0, printable(text, page_bytes).size());
  text.erase(0, piece.size());
  return piece;
}

bool has_overlong_line(std::string_view text) {
  return std::ranges::any_of(split_lines(text),
                             [](std::string_view line) { return line.size() > max_body_bytes; });
}

}  // namespace

std::string take_page(std::string& text) {
  if (text.size() <= max_body_bytes) return std::exchange(text, {});
  const std::size_t end = text.rfind('\n', page_bytes);
  if (end == std::string::npos) return take_piece(text) + "\n(the line goes on; 'more' shows the rest)";
  const std::string page = text.substr(0, end + 1);
  text.erase(0, end + 1);
  return fmt::format("{}({} more lines; 'more' shows them)", page, std::ranges::count(text, '\n') + 1);
}

RconSession::RconSession(RconContext& context, Address address)
    : context_(context),
      address_(address),
      shell_(context.console, {Access::console, "rcon from " + address.text()}, [this](const Answer& answer) {
        const std::string text = answer_text(answer);
        if (!text.empty() && reply_.size() < most_reply_bytes) reply_ += (reply_.empty() ? "" : "\n") + text;
      }) {}

std::optional<RconSession::Packet> RconSession::next_packet() const {
  if (input_.size() < 4) return std::nullopt;
  const std::int32_t size = number_at(input_, 0);
  // A size that cannot be right reads as a packet of no known type, which ends the session.
  if (size < empty_packet_bytes || std::cmp_greater(size, max_packet_bytes)) return Packet{0, -1, {}, 0};
  if (std::ssize(input_) < 4 + size) return std::nullopt;
  const std::string_view body = std::string_view(input_).substr(12, size - empty_packet_bytes);
  return Packet{number_at(input_, 4), number_at(input_, 8), body.substr(0, body.find('\0')), 4U + size};
}

// The reply goes alone: the empty packet that Valve's servers send before it confuses most clients.
std::string RconSession::authenticate(const Packet& packet, double now_s) {
  if (!context_.password.empty() && same_secret(packet.body, context_.password)) {
    password_ = context_.password;
    return encode(packet.id, auth_response, "");
  }
  context_.throttle.failed(address_, now_s);
  context_.log(fmt::format("rcon from {} gave a wrong password", address_.text()));
  ended_ = true;
  return encode(refused_id, auth_response, "");
}

// Most clients read one packet for each request, so a long reply comes in pages. But a line such as that of
// `status json` is of use only whole. A client that follows its request with an empty one is marking where
// the reply ends, which shows that it joins packets, so it gets the line in several. Returns nothing while
// such a marker may still come.
std::optional<std::string> RconSession::reply_packets(double now_s) {
  if (reply_.size() <= max_body_bytes) return encode(*running_, response_value, std::exchange(reply_, {}));
  if (has_overlong_line(reply_)) {
    const std::optional<Packet> next = next_packet();
    if (!next && now_s - asked_s_ < end_marker_wait_s) return std::nullopt;
    if (next && next->body.empty()) {
      std::string packets;
      while (!reply_.empty()) packets += encode(*running_, response_value, take_piece(reply_));
      return packets;
    }
  }
  context_.unread = unread_ = std::make_shared<std::string>(std::exchange(reply_, {}));
  return encode(*running_, response_value, take_page(*unread_));
}

std::string RconSession::advance(double now_s) {
  std::string output;
  if (const std::optional<Packet> packet = running_ || ended_ ? std::nullopt : next_packet()) {
    if (packet->type == auth) {
      if (!context_.throttle.may_try(address_, now_s)) return {};
      output = authenticate(*packet, now_s);
    } else if (authenticated() && (packet->type == exec_command || packet->type == response_value)) {
      // Clients send an empty response of their own to find where a reply ends, and get one back.
      running_ = packet->id;
      asked_s_ = now_s;
      if (packet->type == exec_command) shell_.submit(std::string(packet->body));
    } else {
      ended_ = true;
      output = encode(refused_id, auth_response, "");
    }
    input_.erase(0, packet->size);
  }
  // A client that stays connected goes on with its own reply, whatever others have asked for since.
  const std::shared_ptr<std::string> latest = context_.unread;
  if (unread_ && !unread_->empty()) context_.unread = unread_;
  shell_.run(commands_per_advance);
  context_.unread = latest;
  if (!running_ || !shell_.idle()) return output;
  std::optional<std::string> packets = reply_packets(now_s);
  if (packets) running_.reset();
  return packets.value_or("");
}

}  // namespace fogline
