// One caller's queue of commands, run strictly in order.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/console/console.hpp"

namespace fogline {

using NextLine = std::function<std::optional<std::string>()>;

class Shell {
 public:
  static constexpr std::size_t max_exec_depth = 16;
  static constexpr std::size_t max_exec_statements = 1'000'000;  // under one `exec`, nested files included

  // `answered` gets each command's answer, empty ones too.
  Shell(Console& console, Caller caller, std::function<void(const Answer&)> answered);

  // With an `origin`, errors name it and the line, and the first one ends the text, as in a file.
  void submit(std::string text, std::string origin = {});

  // Runs up to `most` commands, and returns early if one has to wait.
  void run(std::size_t most);

  // Runs commands one at a time, taking lines as it needs them, until it has to wait or `go_on` says no.
  void run_lines(const NextLine& next_line, const std::function<bool()>& go_on);

  bool idle() const { return queue_.empty() && scripts_.empty() && !pending_; }
  std::size_t backlog() const { return queue_.size(); }
  Caller& caller() { return caller_; }

  // If set, it is told of each statement that is about to run, and of the file that holds it.
  using Trace = std::function<void(const Statement&, const std::string& origin)>;
  Trace trace;

 private:
  struct Text {
    std::string text;
    std::string origin;
  };
  struct Script {
    std::vector<Statement> statements;
    std::string origin;
    std::size_t next = 0;
  };

  void start_next_text();
  void run_next_statement();
  void finish(Answer answer);

  Console& console_;
  Caller caller_;
  std::function<void(const Answer&)> answered_;
  std::deque<Text> queue_;
  std::vector<Script> scripts_;  // the innermost last
  std::size_t statements_left_ = 0;
  std::function<std::optional<Answer>()> pending_;
};

// An answer as it is printed: the reply, or one line that starts with `error:`.
std::string answer_text(const Answer& answer);

}  // namespace fogline
