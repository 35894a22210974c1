// A real program, run by a test. Tests wait on what it prints, never on the clock.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/net/endpoint.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {

std::string built(const std::string& program);

struct Launch {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment{};  // added; an empty value removes one
  bool terminal = false;                             // all three streams on a pseudo-terminal
};

class Process {
 public:
  // Its XDG folders are private unless the environment names them. It dies with the test.
  explicit Process(Launch launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void type(std::string_view text) const;
  // Runs console commands, and returns their replies.
  std::string ask(const std::string& commands);
  void signal(int number) const;
  void close_output();

  // All that it has written so far.
  const std::string& out();
  const std::string& err();
  bool prints(std::string_view text);
  bool logs(std::string_view text);
  std::string last_line();

  // The exit status, 128 + a signal, or -1 if it is still running after `limit_s`.
  int wait(double limit_s = 40);
  long memory_kb() const;

 private:
  void pump();

  ScratchFolder home_;
  int pid_ = 0;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  std::string out_text_;
  std::string err_text_;
  std::optional<int> status_;
  int questions_ = 0;
};

// A fogline-server on a free loopback port, once it is listening.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(const std::string& commands = "",
                         std::map<std::string, std::string> environment = {},
                         const std::string& program = built("fogline-server"),
                         const std::vector<std::string>& flags = {});
  explicit ServerProcess(Launch launch);

  std::string address() const { return endpoint.text(); }
  Launch probe(const std::string& name) const;

  Endpoint endpoint{loopback};
};

// Runs a shell command to its end, and returns its output. It throws if the command fails.
std::string shell(const std::string& command);

}  // namespace fogline
