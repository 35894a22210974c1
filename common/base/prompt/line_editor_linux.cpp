// The prompt on Linux, through libedit.
#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <clocale>
#include <cstdio>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "common/base/prompt/line_editor.hpp"
#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr int last_numbered_key = 34;  // F20
constexpr std::chrono::milliseconds terminal_check(50);

const char* prompt_text(EditLine* /*editor*/) {
  return LineEditor::prompt.data();
}

bool in_foreground() {
  return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

unsigned char ignore_key(EditLine* /*editor*/, int /*key*/) {
  return CC_NORM;
}

// libedit types out the tail of any escape sequence that it does not know, so every key that xterm, rxvt and
// the Linux console send is bound, if only to nothing.
void bind_escape_sequences(EditLine* editor) {
  const auto bind = [editor](const std::string& sequence, const char* action) {
    el_set(editor, EL_BIND, ("\\e" + sequence).c_str(), action, nullptr);
  };
  el_set(editor, EL_ADDFN, "ignore", "Do nothing", ignore_key);
  const std::map<char, const char*> by_letter{{'A', "ed-prev-history"}, {'B', "ed-next-history"},
                                              {'C', "em-next-word"},    {'D', "ed-prev-word"},
                                              {'H', "ed-move-to-beg"},  {'F', "ed-move-to-end"}};
  const std::map<int, const char*> by_number{{1, "ed-move-to-beg"},
                                             {7, "ed-move-to-beg"},
                                             {4, "ed-move-to-end"},
                                             {8, "ed-move-to-end"},
                                             {3, "ed-delete-next-char"}};
  // Shift, Alt and Ctrl, alone and together.
  for (const std::string modifier : {"", ";2", ";3", ";4", ";5", ";6", ";7", ";8"}) {
    for (int key = 1; key <= last_numbered_key; ++key)
      bind(fmt::format("[{}{}~", key, modifier), by_number.contains(key) ? by_number.at(key) : "ignore");
    if (modifier.empty()) continue;
    for (const char key : std::string_view("ABCDEFHPQRS"))
      bind(fmt::format("[1{}{}", modifier, key), by_letter.contains(key) ? by_letter.at(key) : "ignore");
  }
  bind("Oc", "em-next-word");
  bind("Od", "ed-prev-word");
  for (const char* key : {"OP", "OQ", "OR", "OS", "[E", "[Z", "[[A", "[[B", "[[C", "[[D", "[[E"})
    bind(key, "ignore");
}

}  // namespace

struct LineEditor::State {
  static unsigned char on_tab(EditLine* editor, int /*key*/) {
    State* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    const LineInfo* info = el_line(editor);
    const auto [more, options] = self->hooks.complete(std::string(info->buffer, info->cursor));
    if (!more.empty()) return el_insertstr(editor, more.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
    if (options.empty()) return CC_ERROR;
    std::fputs(("\n" + joined(options, "  ") + "\n").c_str(), stdout);
    return CC_REDISPLAY;
  }

  void erase_prompt() const {
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const LineInfoW* line = el_wline(editor);
    const std::size_t rows =
        size.ws_col > 0 ? (prompt.size() + (line->cursor - line->buffer)) / size.ws_col : 0;
    std::fputs(fmt::format("\r{}\x1b[J", rows > 0 ? fmt::format("\x1b[{}A", rows) : "").c_str(), stdout);
    std::fflush(stdout);
  }

  Hooks hooks;
  std::string history_file;
  std::timed_mutex mutex;
  History* lines = history_init();
  EditLine* editor = nullptr;
  termios modes{};  // of the terminal, as the editor needs them
  bool key_waiting = false;
};

bool LineEditor::is_usable() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && in_foreground();
}

LineEditor::LineEditor(Hooks hooks, std::string history_file)
    : state_(new State{std::move(hooks), std::move(history_file)}) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  EditLine* editor = state_->editor = el_init("fogline", stdin, stdout, stderr);
  HistEvent event;
  history(state_->lines, &event, H_SETSIZE, history_lines);
  history(state_->lines, &event, H_SETUNIQUE, 1);
  // libedit's own format, whose first line has its version. It lets only the owner read the file.
  history(state_->lines, &event, H_LOAD, state_->history_file.c_str());
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_PROMPT, prompt_text);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_HIST, history, state_->lines);
  el_set(editor, EL_ADDFN, "complete", "Complete a command", State::on_tab);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^D", "ed-delete-next-char", nullptr);  // the end of input ends nothing
  bind_escape_sequences(editor);
  // Reads one key at a time, so that output can get in between.
  el_set(editor, EL_UNBUFFERED, 1);
  tcgetattr(STDIN_FILENO, &state_->modes);
}

LineEditor::~LineEditor() {
  close();
  history_end(state_->lines);
}

void LineEditor::close() {
  // A thread can be stuck inside the editor, on half an escape sequence or a stopped terminal.
  const std::unique_lock lock(state_->mutex, std::chrono::milliseconds(300));
  if (!lock || state_->editor == nullptr) return;
  // Ending the editor resets the terminal, which in the background is another job's.
  if (in_foreground()) {
    state_->erase_prompt();
    el_end(state_->editor);
  }
  state_->editor = nullptr;
}

bool LineEditor::wait_for_key() {
  pollfd key{STDIN_FILENO, POLLIN, 0};
  poll(&key, 1, terminal_check.count());
  if ((key.revents & ~POLLIN) != 0) return false;
  if (!in_foreground()) {
    std::this_thread::sleep_for(terminal_check);  // the keys are another job's
    return true;
  }
  // After Ctrl-Z and `fg`, a shell hands the terminal back in line mode, and libedit does not notice.
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) == 0 && (modes.c_lflag & ICANON) != 0) {
    above_prompt([this] {
      if (state_->editor != nullptr) tcsetattr(STDIN_FILENO, TCSANOW, &state_->modes);
    });
  }
  state_->key_waiting = key.revents == POLLIN;
  return true;
}

std::optional<std::string> LineEditor::read_key() {
  if (!std::exchange(state_->key_waiting, false)) return std::nullopt;
  const std::scoped_lock lock(state_->mutex);
  EditLine* editor = state_->editor;
  if (editor == nullptr) return std::nullopt;
  el_resize(editor);
  int length = 0;
  const char* typed = el_gets(editor, &length);
  // Only the length says where the text ends: what an earlier line left is still behind it.
  if (typed == nullptr || length <= 0 || typed[length - 1] != '\n') return std::nullopt;
  std::string line(trimmed(std::string_view(typed, length)));
  HistEvent event;
  if (!line.empty() && !state_->hooks.is_secret(line)) {
    history(state_->lines, &event, H_ENTER, line.c_str());
    history(state_->lines, &event, H_SAVE, state_->history_file.c_str());
  }
  // Leaving and entering this mode is what starts a new line.
  el_set(editor, EL_UNBUFFERED, 0);
  el_set(editor, EL_UNBUFFERED, 1);
  return line;
}

void LineEditor::above_prompt(const std::function<void()>& write) {
  const std::scoped_lock lock(state_->mutex);
  const bool shown = state_->editor != nullptr && in_foreground();
  if (shown) state_->erase_prompt();
  write();
  if (shown) el_set(state_->editor, EL_REFRESH);
}

}  // namespace fogline
