// A client's console: its own commands run here, and any other goes to the server.
#pragma once

#include <functional>
#include <memory>

#include "client/core/session.hpp"

namespace fogline {

// `session` returns the current one, or null.
std::unique_ptr<Console> make_client_console(std::function<Session*()> session, std::function<void()> quit);

// A notice as a console prints it. It is marked, so that no player's name or chat can pass for a reply.
std::string notice_text(const Notice& notice);

}  // namespace fogline
