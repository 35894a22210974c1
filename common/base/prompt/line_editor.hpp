// A prompt with history and completion on a terminal.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fogline {

// One thread reads the keys, and any may write above the prompt or close it.
class LineEditor {
 public:
  static constexpr std::string_view prompt = "fogline> ";
  static constexpr int history_lines = 500;

  struct Completion {
    std::string more;                  // what Tab adds
    std::vector<std::string> options;  // shown if it adds nothing
  };

  struct Hooks {
    std::function<Completion(std::string_view before_cursor)> complete;
    std::function<bool(std::string_view line)> is_secret;  // and so stays out of the history
  };

  // Whether a person is typing at this process: its input and output are a terminal, and it is in the
  // foreground.
  static bool is_usable();

  // The history is kept in that file, unless it is empty.
  LineEditor(Hooks hooks, std::string history_file);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Waits a moment at most. Returns false once the terminal has gone.
  bool wait_for_key();
  // Takes the key that was waited for, if one came. Returns a line once one is finished.
  std::optional<std::string> read_key();
  // Runs `write` with the prompt out of the way, and then puts it back with what was typed.
  void above_prompt(const std::function<void()>& write);
  // Gives the terminal back as it was. The editor does nothing after this.
  void close();

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace fogline
