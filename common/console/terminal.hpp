// The standard streams, each on a thread of its own, so that no reader or writer can hold up a tick or a
// frame.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): spdlog's own name
}

namespace fogline {

using Completer = std::function<std::vector<std::string>(std::string_view line)>;

// Its calls may come from any thread.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();  // waits briefly for what is still queued

  // With a completer, a person at a terminal gets a prompt. It is called from within `take_line`.
  void start_reading(Completer complete = {}, const std::string& history_file = {});
  std::optional<std::string> take_line();

  // Each adds the newline. If a stream is blocked for megabytes, further text is dropped.
  void print(std::string_view text);        // to standard output
  void print_error(std::string_view text);  // to standard error
  void log(std::string_view message);       // the same, with the time, and cleaned of control characters

  bool output_closed() const;

 private:
  struct Streams;

  std::shared_ptr<Streams> streams_;  // shared with the threads, which may be stuck and outlive this
  std::shared_ptr<spdlog::logger> logger_;
  Completer complete_;
};

}  // namespace fogline
