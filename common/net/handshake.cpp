#include "common/net/handshake.hpp"

#include <sodium.h>

#include <bit>

#include "common/net/bytes.hpp"
#include "common/protocol/query.hpp"

namespace fogline {
namespace {

constexpr double cookie_period_s = 30;  // a cookie is good in its own period and the next
constexpr double unfinished_limit_s = 10;

// Each datagram is out of band, like a query, and has a step's number where a query has a letter.
enum class Step : std::uint8_t { request = 1, retry, reply, finish };
constexpr std::size_t heading_bytes = out_of_band.size() + sizeof(Step);

using RequestId = std::array<std::uint8_t, 8>;

struct Request {
  static constexpr Step step = Step::request;
  Cookie cookie;
  noise::First first;

  RequestId id() const { return *leading_record<RequestId>(first.e); }
};

struct Retry {
  static constexpr Step step = Step::retry;
  Cookie cookie;
  RequestId request;  // so that only someone who saw the request can answer it
};

struct Reply {
  static constexpr Step step = Step::reply;
  noise::Second second;
};

struct Finish {
  static constexpr Step step = Step::finish;
  Cookie cookie;
  noise::Third third;
};

static_assert(sizeof(Retry) < sizeof(Request), "a forged request must not amplify a flood");

template <typename Body>
std::vector<std::uint8_t> datagram_of(const Body& body) {
  const std::string text =
      std::string(out_of_band) + static_cast<char>(Body::step) + std::string(text_of(record_bytes(body)));
  return {text.begin(), text.end()};
}

template <typename Body>
std::optional<Body> parse(Bytes datagram) {
  const bool matches = is_handshake(datagram) && datagram.size() == heading_bytes + sizeof(Body) &&
                       Step{datagram[out_of_band.size()]} == Body::step;
  return matches ? leading_record<Body>(datagram.subspan(heading_bytes)) : std::nullopt;
}

std::int64_t period_at(double now_s) {
  return static_cast<std::int64_t>(now_s / cookie_period_s);
}

}  // namespace

bool is_handshake(Bytes datagram) {
  return datagram.size() >= heading_bytes && text_of(datagram).starts_with(out_of_band) &&
         Step{datagram[out_of_band.size()]} <= Step::finish;
}

ClientHandshake::ClientHandshake(Credentials credentials)
    : credentials_(std::move(credentials)), datagram_(datagram_of(Request{cookie_, noise_.first()})) {}

bool ClientHandshake::receive(Bytes datagram) {
  if (server_key_) return false;
  if (const auto retry = parse<Retry>(datagram)) {
    const Request request{retry->cookie, noise_.first()};
    if (retry->request != request.id() || retry->cookie == cookie_) return false;
    cookie_ = retry->cookie;
    datagram_ = datagram_of(request);
    return true;
  }
  const auto reply = parse<Reply>(datagram);
  const auto server = reply ? noise_.read(reply->second) : std::nullopt;
  if (!server) return false;
  server_key_ = Fingerprint::of(*server);
  if (credentials_.server && credentials_.server != server_key_) return false;
  const auto [third, keys] = noise_.finish(player_key(credentials_.identity, *server));
  datagram_ = datagram_of(Finish{cookie_, third});
  keys_ = keys;
  return true;
}

ServerHandshakes::Outcome ServerHandshakes::receive(Endpoint from, Bytes datagram, double now_s) {
  if (const auto request = parse<Request>(datagram)) {
    if (is_proven(from, request->cookie, now_s)) return answer(from, request->first, now_s);
    return {.reply = datagram_of(Retry{keyed_hash(from, period_at(now_s)), request->id()})};
  }
  const auto last = parse<Finish>(datagram);
  return last && is_proven(from, last->cookie, now_s) ? finish(from, last->third, now_s) : Outcome{};
}

ServerHandshakes::Outcome ServerHandshakes::answer(Endpoint from, const noise::First& first, double now_s) {
  auto found = unfinished_.find(from);
  const bool repeated = found != unfinished_.end() && found->second.client_ephemeral == first.e;
  // A sender who is kept waiting by others' exchanges loses no turn of their own.
  if ((!repeated && !exchanges_.available(now_s)) || !has_turn(from, now_s)) return {};
  if (!repeated) {
    exchanges_.charge(1);
    const auto responder = noise::Responder::answer(handshake_prologue, key_, first);
    if (!responder) return {};
    found = unfinished_.insert_or_assign(from, Unfinished{first.e, *responder, now_s}).first;
  }
  return {.reply = datagram_of(Reply{found->second.noise.second()})};
}

ServerHandshakes::Outcome ServerHandshakes::finish(Endpoint from, const noise::Third& third, double now_s) {
  const auto found = unfinished_.find(from);
  if (found == unfinished_.end() || !has_turn(from, now_s)) return {};
  Outcome outcome{.keys = found->second.noise.finish(third)};
  // The request paid for one try. A failure must pay for the next.
  if (outcome.keys || !exchanges_.take(now_s)) unfinished_.erase(found);
  return outcome;
}

void ServerHandshakes::forget_unfinished(double now_s) {
  std::erase_if(unfinished_,
                [&](const auto& entry) { return now_s - entry.second.started_s > unfinished_limit_s; });
}

Cookie ServerHandshakes::keyed_hash(Endpoint from, std::int64_t period) const {
  const std::array<std::int64_t, 3> subject{std::bit_cast<std::uint32_t>(from.address), from.port, period};
  static_assert(sizeof(Cookie) == crypto_shorthash_BYTES);
  Cookie hash{};
  crypto_shorthash(hash.data(), record_bytes(subject).data(), sizeof subject, cookie_key_.data());
  return hash;
}

bool ServerHandshakes::is_proven(Endpoint from, const Cookie& cookie, double now_s) const {
  const auto is_from = [&](std::int64_t period) {
    return sodium_memcmp(cookie.data(), keyed_hash(from, period).data(), cookie.size()) == 0;
  };
  return is_from(period_at(now_s)) || is_from(period_at(now_s) - 1);
}

// On loopback, where a load test has all its clients, each port counts as a sender.
bool ServerHandshakes::has_turn(Endpoint from, double now_s) {
  constexpr std::int64_t no_period = INT64_MIN;  // so that this hash is nobody's cookie
  const Endpoint sender = from.address.is_loopback() ? from : Endpoint{from.address};
  return senders_[std::bit_cast<std::uint64_t>(keyed_hash(sender, no_period)) % senders_.size()].take(now_s);
}

}  // namespace fogline
