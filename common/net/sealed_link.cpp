#include "common/net/sealed_link.hpp"

#include <algorithm>
#include <cassert>

#include "common/net/bytes.hpp"

namespace fogline {
namespace {

using Length = std::uint16_t;

// Takes a length, and that many bytes, off the front. It returns nothing if they are not all there.
std::optional<Bytes> take_counted(Bytes& bytes) {
  const auto length = leading_record<Length>(bytes);
  if (!length || sizeof(Length) + *length > bytes.size()) return std::nullopt;
  const Bytes taken = bytes.subspan(sizeof(Length), *length);
  bytes = bytes.subspan(sizeof(Length) + *length);
  return taken;
}

auto put_counted(Bytes bytes, auto out) {
  const auto length = static_cast<Length>(bytes.size());
  return std::ranges::copy(bytes, std::ranges::copy(record_bytes(length), out).out).out;
}

}  // namespace

std::optional<SealedLink::Received> SealedLink::open(Bytes datagram, DatagramBuffer& buffer) {
  const auto opened = seal_.open(datagram, buffer);
  if (!opened) return std::nullopt;
  Received received{.is_newest = opened->is_newest};
  Bytes content = opened->content;
  switch (opened->kind) {
    case Content::state:
      received.state = content;
      break;
    case Content::messages:
      if (const auto messages = take_counted(content)) {
        received.messages = *messages;
        received.state = content;
      }
      break;
    case Content::probe:
      received.probe = leading_record<std::uint64_t>(content);
      break;
    case Content::echo:
      received.echo = leading_record<std::uint64_t>(content);
      break;
  }
  return received;
}

void SealedLink::queue_state(Bytes state) {
  if (state.size() > max_content_bytes) return;  // as a network would lose it
  const std::size_t at = states_.size();
  states_.resize(at + sizeof(Length) + state.size());
  put_counted(state, &states_[at]);
}

void SealedLink::prefetch() const {
  constexpr std::size_t line_bytes = 64;
  for (std::size_t at = 0; at < std::min(states_.size(), max_datagram_bytes); at += line_bytes)
    __builtin_prefetch(&states_[at]);
}

void SealedLink::flush(const Transmit& transmit) {
  for (Bytes rest = waiting(); const auto state = take_counted(rest);) send(Content::state, *state, transmit);
  states_.clear();
  sent_bytes_ = 0;
}

// Sharing a datagram saves its 48 bytes of headers and tag, and a system call at each end.
void SealedLink::send_messages(Bytes messages, std::size_t path_bytes, const Transmit& transmit) {
  assert(messages.size() <= max_messages_bytes);
  DatagramBuffer content;
  std::uint8_t* end = put_counted(messages, content.data());
  Bytes rest = waiting();
  if (const auto state = take_counted(rest);
      state && end - content.data() + state->size() + seal_overhead_bytes <= path_bytes) {
    end = std::ranges::copy(*state, end).out;
    sent_bytes_ = states_.size() - rest.size();
  }
  send(Content::messages, {content.data(), end}, transmit);
}

void SealedLink::send_probe(std::uint64_t token, std::size_t bytes, const Transmit& transmit) {
  DatagramBuffer content{};
  std::ranges::copy(record_bytes(token), content.begin());
  const std::size_t padded = std::max(bytes, seal_overhead_bytes + sizeof token) - seal_overhead_bytes;
  send(Content::probe, Bytes(content).first(padded), transmit);
}

void SealedLink::send_echo(std::optional<std::uint64_t> token, const Transmit& transmit) {
  send(Content::echo, token ? record_bytes(*token) : Bytes(), transmit);
}

void SealedLink::send(Content kind, Bytes content, const Transmit& transmit) {
  DatagramBuffer buffer;
  transmit(seal_.seal(kind, content, buffer));
}

}  // namespace fogline
