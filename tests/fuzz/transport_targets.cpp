// Random bytes never pass a cookie or a tag, and would exercise only the first check. So an input here is a
// script for somebody on the path, who edits real datagrams, and for a peer, who seals whatever it likes.
#include "tests/fuzz/transport_targets.hpp"

#include <set>

#include "common/net/bytes.hpp"
#include "common/net/message_host.hpp"
#include "common/net/sealed_link.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/sealed_pair.hpp"

namespace fogline {
namespace {

using namespace std::string_literals;
using Datagram = std::vector<std::uint8_t>;

// Past its end, a script reads as zeros.
class Script {
 public:
  explicit Script(std::string_view text) : rest_(bytes_of(text)) {}

  bool has_step() { return !rest_.empty() && ++steps_ <= 24; }

  Datagram bytes(std::size_t count) {
    const Bytes taken = rest_.first(std::min(count, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return {taken.begin(), taken.end()};
  }

  std::size_t number() {
    const Datagram one = bytes(1);
    return one.empty() ? 0 : one[0];
  }

  Datagram counted_bytes() {
    const std::size_t count = number();
    return bytes(count < 200 ? count : (count - 190) * 20);
  }

  // Leaves the datagram alone, flips some of its bits, changes its length, or replaces it.
  Datagram edit(Datagram datagram) {
    const std::size_t how = number() % 4;
    if (how == 1 && !datagram.empty()) {
      std::size_t at = number();
      for (const std::uint8_t mask : counted_bytes()) datagram[at++ % datagram.size()] ^= mask;
    }
    if (how == 2) datagram.resize(number());
    // A copy of just its size lets the sanitizer see a read past the end.
    return how == 3 ? counted_bytes() : Datagram(datagram);
  }

 private:
  Bytes rest_;
  int steps_ = 0;
};

// One end of a connection, as Listener and Uplink put it together.
struct End {
  explicit End(const SessionKeys& keys) : link(keys, 0) {
    host->add();
    host->service();
  }

  SealedLink link;
  bool open = true;
  std::size_t messages = 0;
  std::unique_ptr<MessageHost> host =
      MessageHost::open(
          1, {.transmit =
                  [](PeerId, Bytes bytes) {
                    require(bytes.size() <= max_messages_bytes, "ENet outgrew the narrowest path");
                  },
              .opened = [](PeerId) {},
              .received =
                  [this](PeerId, Bytes message) {
                    require(open && message.size() <= max_datagram_bytes, "a message is too long or late");
                    ++messages;
                    host->send(0, message);
                  },
              .closed = [this](PeerId) { open = false; }})
          .value();
};

}  // namespace

// Each step takes the newest datagram or an earlier one, edits it, and gives it to either end.
bool fuzz_handshake(std::string_view input) {
  static const KeyPair server_key;
  SealedPair pair{server_key};
  std::vector<Datagram> said{{pair.client.datagram().begin(), pair.client.datagram().end()}};
  for (Script script(input); script.has_step();) {
    const std::size_t step = script.number();
    const Datagram datagram = script.edit(said[said.size() - 1 - step / 8 % said.size()]);
    if ((step & 1) != 0) {
      if (pair.client.receive(datagram))
        said.emplace_back(pair.client.datagram().begin(), pair.client.datagram().end());
      continue;
    }
    pair.now_s += (step & 2) != 0 ? 11 : 0;
    pair.server.forget_unfinished(pair.now_s);
    // A forged address, which never sees its replies.
    const bool forged = (step & 4) != 0;
    auto [reply, keys] =
        pair.server.receive(forged ? Endpoint{loopback, 9} : SealedPair::client_at, datagram, pair.now_s);
    require(!forged || (!keys && reply.size() <= datagram.size()), "a forged address got something");
    if (keys) {
      require(!pair.server_keys, "one handshake finished twice");
      require(pair.client.keys() && pair.client.keys()->handshake_hash == keys->handshake_hash,
              "the server finished a handshake that the client did not");
      pair.server_keys = keys;
    }
    if (!forged && !reply.empty()) said.push_back(std::move(reply));
  }
  const auto& believed = pair.client.server_key();
  require(!believed || believed == Fingerprint::of(server_key.public_key), "the client believed a false key");
  return pair.server_keys.has_value();
}

std::vector<std::string> handshake_seeds() {
  const std::string honest = "\0\0\1\0\0\0\1\0\0\0"s;
  return {honest, "\4\0\0\1\7\2\x55\x55"s + honest + "\x10\0\x08\0\1\2\x09"s};
}

// Each step seals something new or picks something old, edits it, and has the other end open it.
bool fuzz_datagrams(std::string_view input) {
  // A new key each time, or the fuzzer would learn real datagrams from earlier runs and pass them as forged.
  const Cipher cipher{Secret::random()};
  Seal sender({.sending = cipher}, 0);
  End receiver({.receiving = cipher});
  std::vector<Datagram> sealed;
  std::set<Datagram> opened;
  DatagramBuffer buffer;
  for (Script script(input); script.has_step();) {
    const std::size_t step = script.number();
    if (step < 128 || sealed.empty()) {
      // The sender's counter can skip, as when datagrams are lost.
      for (std::size_t lost = step / 8 % 16 == 15 ? 260 : step / 8 % 4; lost > 0; --lost)
        sender.seal(Content::echo, {}, buffer);
      Datagram content = script.counted_bytes();
      content.resize(std::min(content.size(), max_content_bytes));
      const Bytes datagram = sender.seal(static_cast<Content>(step % 8), content, buffer);
      sealed.emplace_back(datagram.begin(), datagram.end());
    }
    const Datagram datagram = script.edit(step < 128 ? sealed.back() : sealed[step % sealed.size()]);
    const auto received = receiver.link.open(datagram, buffer);
    if (!received) continue;
    require(std::ranges::count(sealed, datagram) == 1, "a forgery opened");
    require(opened.insert(datagram).second, "a datagram opened twice");
    require(received->messages.size() + received->state.size() + seal_overhead_bytes <= datagram.size(),
            "more came out than went in");
    if (receiver.host->feed(0, Datagram(received->messages.begin(), received->messages.end())) > 0)
      receiver.host->service();
  }
  return receiver.messages > 0;
}

std::vector<std::string> datagram_seeds() {
  const auto messages = [](const std::string& commands, const std::string& state = "") {
    const std::string enet = "\x80\0\0\0"s + commands;
    return "\1"s + static_cast<char>(2 + enet.size() + state.size()) + static_cast<char>(enet.size()) + '\0' +
           enet + state + '\0';
  };
  const std::string first_piece = "\x86\0\0\1\0\3\0he"s;
  const std::string last_piece = "\x86\0\0\2\0\4\1llo"s;
  const std::string acknowledgement = "\1\0\0\1\0\1\0\0"s;
  const std::string goodbye = "\x84\xFF\0\2\0\0\0\0"s;
  return {
      messages(first_piece + last_piece, "state") + "\0\5state\0\x80\0\2\x08tokenTOK\1\3\1\x40"s,
      messages(last_piece) + messages("\x85\xFF\0\1"s + first_piece) + messages(acknowledgement + goodbye)};
}

}  // namespace fogline
