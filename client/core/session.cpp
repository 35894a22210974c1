#include "client/core/session.hpp"

#include "common/base/text.hpp"

namespace fogline {
namespace {

// What a server can make the client hold.
constexpr std::size_t most_notices = 256;
constexpr std::size_t most_reply_bytes = 256 << 10;

constexpr std::string_view error_prefix = "error: ";

}  // namespace

Session::Session(Identity identity, Send send)
    : identity_(std::move(identity)), send_(std::move(send)), password_to_prove_(identity_.password) {
  send_(Channel::messages, encode(Hello{.name = printable(identity_.name, max_title_bytes),
                                        .owner_key = identity_.owner_key,
                                        .spectate = identity_.spectate}));
}

Session::~Session() {
  end("disconnected");
}

Replica::News Session::receive(Channel channel, Bytes bytes) {
  if (ended_) return {};
  bytes_received_ += bytes.size();
  if (channel == Channel::messages) {
    auto message = parse_server_message(bytes);
    if (message) std::visit([this](auto& alternative) { handle(alternative); }, *message);
    if (!message) end("the server sent a malformed message");
    return {};
  }
  // A snapshot can overtake the welcome. It then counts as lost.
  if (!replica_) return {};
  const Result<Replica::News> news = replica_->receive(bytes);
  if (!news) end("the server sent " + news.error());
  heard_ |= news && news->fresh;
  return news.value_or(Replica::News{});
}

void Session::send(Input input) const {
  if (!replica_ || ended_) return;
  input.receipts = replica_->receipts();
  send_input(send_, input);
}

void Session::watch(double now_s) {
  send_proof();
  const double elapsed_s = now_s - std::exchange(watched_s_, now_s);
  if (paused_) paused_s_ += elapsed_s;
  if (std::exchange(heard_, paused_)) heard_s_ = now_s;
  if (now_s - heard_s_ > (replica_ ? 1 : 2) * silence_limit_s) end("the server stopped answering", true);
}

void Session::end(std::string reason, bool may_return) {
  if (ended_) return;
  may_return_ = may_return;
  for (const Request& request : std::exchange(requests_, {})) *request.answer = fail("{}", reason);
  ended_ = std::move(reason);
}

void Session::handle(Goodbye& goodbye) {
  end(printable(goodbye.reason), goodbye.may_return);
}

void Session::handle(Welcome& welcome) {
  if (replica_) return;
  welcome_ = std::move(welcome);
  welcome_.hostname = printable(welcome_.hostname);
  welcome_.name = printable(welcome_.name);
  is_operator_ = welcome_.is_operator;
  needs_password_ = false;
  password_to_prove_.reset();
  heard_ = true;
  replica_.emplace(welcome_);
  send_request();
}

void Session::handle(Challenge& challenge) {
  if (!password_to_prove_ || salt_) return;
  needs_password_ = !replica_;
  if (needs_password_ && password_to_prove_->empty())
    end("this server needs a password; give it with --password");
  salt_ = challenge.salt;
}

void Session::send_proof() {
  if (!password_to_prove_ || !salt_ || ended_) return;
  const std::optional<Secret> key = identity_.stretcher->key(*password_to_prove_, *salt_);
  if (!key) return;
  password_to_prove_.reset();
  const Purpose purpose = replica_ ? Purpose::login : Purpose::join;
  send_(Channel::messages, encode(Proof{prove(*key, purpose, identity_.handshake_hash())}));
}

void Session::handle(Reply& reply) {
  if (requests_.empty()) return;
  if (reply_.size() < most_reply_bytes) reply_ += reply.text;
  if (!reply.last) return;
  const std::string text = printable_lines(std::exchange(reply_, {}));
  *requests_.front().answer =
      text.starts_with(error_prefix) ? fail("{}", text.substr(error_prefix.size())) : Answer(text);
  requests_.pop_front();
  password_to_prove_.reset();
  send_request();
}

void Session::handle(Notice& notice) {
  if (notices_.size() < most_notices) notices_.push_back({notice.topic, printable(notice.text)});
}

void Session::handle(Rights& rights) {
  if (std::exchange(is_operator_, rights.is_operator) == rights.is_operator) return;
  Notice notice{.text = is_operator_ ? "you are now an operator" : "you are no longer an operator"};
  handle(notice);
}

void Session::handle(Scoreboard& board) {
  scoreboard_ = std::move(board);
  for (std::string* text :
       {&scoreboard_.mode, &scoreboard_.headline, &scoreboard_.own.name, &scoreboard_.result})
    *text = printable(*text);
  for (ScoreRow& row : scoreboard_.leaders) row.name = printable(row.name);
}

void Session::handle(PilotStatus& status) {
  pilot_status_ = std::move(status);
  for (std::string* text : {&pilot_status_.hud_line, &pilot_status_.shot_down_by, &pilot_status_.following})
    *text = printable(*text);
}

void Session::handle(Objectives& objectives) {
  objectives_ = std::move(objectives);
  for (Waypoint& waypoint : objectives_.waypoints) {
    for (std::string* text : {&waypoint.label, &waypoint.tied_to}) *text = printable(*text);
  }
  for (Zone& zone : objectives_.zones) zone.label = printable(zone.label);
}

// Only a server in this process may stop, or any other could keep a client waiting for ever.
void Session::handle(Pause& pause) {
  paused_ = pause.paused && identity_.owner_key != 0;
}

void Session::pause(bool paused) const {
  if (replica_ && !ended_) send_(Channel::messages, encode(ClientMessage(Pause{paused})));
}

Session::Ticket Session::command(std::string text) {
  return ask({std::move(text)});
}

Session::Ticket Session::login(std::string password) {
  return ask({std::move(password), true});
}

Session::Ticket Session::ask(Request request) {
  const Ticket ticket = request.answer;
  if (ended_) {
    *request.answer = fail("not connected: {}", *ended_);
  } else if (request.text.size() > max_command_bytes) {
    *request.answer = fail("a command for the server may be at most {} bytes long", max_command_bytes);
  } else {
    requests_.push_back(std::move(request));
    if (requests_.size() == 1) send_request();
  }
  return ticket;
}

void Session::send_request() {
  if (requests_.empty() || !replica_) return;
  const Request& request = requests_.front();
  if (request.is_login) password_to_prove_ = request.text;
  salt_.reset();
  send_(Channel::messages, encode(request.is_login ? ClientMessage(LoginRequest{}) : Command{request.text}));
}

}  // namespace fogline
