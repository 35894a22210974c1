// What a server's reply lists, such as its maps.
#pragma once

#include <string>
#include <vector>

#include "client/core/session.hpp"

namespace fogline {

class Listing {
 public:
  void ask(Session& session, std::string command) { ticket_ = session.command(std::move(command)); }
  // The words after the reply's last colon. There are none until it has come.
  std::vector<std::string> names() const;

 private:
  Session::Ticket ticket_;
};

// A command with one more word. If that came from a server, it still cannot become a command of its own.
std::string with_word(const std::string& command, const std::string& word);

}  // namespace fogline
