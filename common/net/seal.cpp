#include "common/net/seal.hpp"

#include <algorithm>
#include <cassert>

#include "common/net/bytes.hpp"

namespace fogline {
namespace {

struct Header {
  static constexpr int session_bits = 12;

  std::uint16_t session_and_kind;
  std::uint16_t counter;

  PeerId session() const { return session_and_kind & ((1 << session_bits) - 1); }
  Content kind() const { return static_cast<Content>(session_and_kind >> session_bits); }
};
static_assert(sizeof(Header) + Cipher::tag_bytes == seal_overhead_bytes);

// No kind has all its bits set, so nothing that is out of band passes for sealed.
std::optional<Header> header_of(Bytes datagram) {
  if (datagram.size() < seal_overhead_bytes || datagram.size() > max_datagram_bytes) return std::nullopt;
  const auto header = leading_record<Header>(datagram);
  return header->kind() <= Content::echo ? header : std::nullopt;
}

}  // namespace

bool ReplayWindow::is_new(std::int64_t counter) const {
  const std::int64_t behind = newest_ - counter;
  return counter >= 0 && (behind < 0 || (behind < size && !seen_[behind]));
}

void ReplayWindow::add(std::int64_t counter) {
  if (counter > newest_) {
    seen_ <<= counter - newest_;
    newest_ = counter;
  }
  seen_[newest_ - counter] = true;
}

std::optional<PeerId> Seal::session_of(Bytes datagram) {
  const auto header = header_of(datagram);
  return header ? std::optional(header->session()) : std::nullopt;
}

Bytes Seal::seal(Content kind, Bytes content, DatagramBuffer& buffer) {
  assert(content.size() <= max_content_bytes);
  const Header header{static_cast<std::uint16_t>(session_ | static_cast<int>(kind) << Header::session_bits),
                      static_cast<std::uint16_t>(sent_)};
  const auto datagram = std::span(buffer).first(content.size() + seal_overhead_bytes);
  std::ranges::copy(record_bytes(header), datagram.begin());
  sending_.seal(sent_++, record_bytes(header), content, datagram.subspan(sizeof header));
  return datagram;
}

std::optional<Seal::Opened> Seal::open(Bytes datagram, DatagramBuffer& buffer) {
  const auto header = header_of(datagram);
  if (!header) return std::nullopt;
  const std::int64_t counter = unwrap(header->counter, window_.newest());
  const auto content = std::span(buffer).first(datagram.size() - seal_overhead_bytes);
  if (!window_.is_new(counter) ||
      !receiving_.open(counter, record_bytes(*header), datagram.subspan(sizeof(Header)), content)) {
    return std::nullopt;
  }
  // Only now, or a forgery could move the window past the real datagrams.
  window_.add(counter);
  return Opened{header->kind(), content, counter == window_.newest()};
}

}  // namespace fogline
