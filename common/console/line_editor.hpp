// A prompt with history and completion on a terminal, through libedit.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct editline;
struct history;

namespace fogline {

using Completer = std::function<std::vector<std::string>(std::string_view line)>;

class LineEditor {
 public:
  // Whether a person is typing at this process: its input and output are a terminal, and it is in the
  // foreground.
  static bool is_usable();

  // The history is kept in that file, unless it is empty.
  LineEditor(Completer complete, std::string history_file);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Call often. It takes the terminal back after Ctrl-Z and `fg`, and returns false while another job has it.
  bool hold_terminal();
  // Call when a key is waiting. Returns a line once one is finished.
  std::optional<std::string> read_key();
  // Runs `write` with the prompt out of the way, and then puts it back with what was typed.
  void above_prompt(const std::function<void()>& write);
  // Gives the terminal back as it was. The editor does nothing after this.
  void close();

 private:
  static unsigned char on_tab(editline* editor, int key);
  unsigned char complete();
  void erase_prompt() const;

  Completer complete_;
  std::string history_file_;
  std::timed_mutex mutex_;
  ::history* history_;
  editline* editor_;
  std::function<void()> restore_modes_;  // of the terminal, to those that the editor works in
};

}  // namespace fogline
