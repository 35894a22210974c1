#include "client/core/client_console.hpp"

#include "common/base/text.hpp"

namespace fogline {
namespace {

template <typename Ask>
Answer ask_server(Session* session, Call& call, Ask ask) {
  if (session == nullptr) return fail("not connected to a server");
  call.pending = [ticket = ask(*session)] { return *ticket; };
  return {};
}

}  // namespace

std::unique_ptr<Console> make_client_console(std::function<Session*()> session, std::function<void()> quit) {
  const auto forward = [session](Call& call, Words statement) -> Answer {
    const std::string text = quoted(statement);
    if (may_hold_secret(text)) {
      return fail(
          "that may hold a password, so it was not sent; use 'login PASSWORD', and set passwords at the "
          "server's console");
    }
    return ask_server(session(), call, [&](Session& server) { return server.command(text); });
  };
  auto console = std::make_unique<Console>(Console::Hooks{.quit = std::move(quit), .forward = forward});
  console->add({"login", "PASSWORD", "Become an operator, by proving the server's op_password.",
                Access::anyone, [session = std::move(session)](Call& call) -> Answer {
                  const std::string password = joined(call.words.rest());
                  if (password.empty()) return fail("the password is missing");
                  return ask_server(session(), call, [&](Session& server) { return server.login(password); });
                }});
  return console;
}

std::string notice_text(const Notice& notice) {
  return "* " + notice.text;
}

}  // namespace fogline
