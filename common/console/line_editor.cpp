#include "common/console/line_editor.hpp"

#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <termios.h>
#include <algorithm>
#include <chrono>
#include <clocale>
#include <cstdio>
#include <map>

#include "common/base/text.hpp"
#include "common/console/console.hpp"

namespace fogline {
namespace {

constexpr int history_lines = 500;
constexpr int last_numbered_key = 34;  // F20
constexpr std::string_view prompt = "fogline> ";

const char* prompt_text(EditLine* /*editor*/) {
  return prompt.data();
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

bool LineEditor::is_usable() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && in_foreground();
}

LineEditor::LineEditor(Completer complete, std::string history_file)
    : complete_(std::move(complete)), history_file_(std::move(history_file)), history_(history_init()) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  editor_ = el_init("fogline", stdin, stdout, stderr);
  HistEvent event;
  ::history(history_, &event, H_SETSIZE, history_lines);
  ::history(history_, &event, H_SETUNIQUE, 1);
  // libedit's own format, whose first line has its version. It lets only the owner read the file.
  ::history(history_, &event, H_LOAD, history_file_.c_str());
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, prompt_text);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_HIST, ::history, history_);
  el_set(editor_, EL_ADDFN, "complete", "Complete a command", on_tab);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^D", "ed-delete-next-char", nullptr);  // the end of input ends nothing
  bind_escape_sequences(editor_);
  // Reads one key at a time, so that output can get in between.
  el_set(editor_, EL_UNBUFFERED, 1);
  termios modes{};
  tcgetattr(STDIN_FILENO, &modes);
  restore_modes_ = [modes] { tcsetattr(STDIN_FILENO, TCSANOW, &modes); };
}

LineEditor::~LineEditor() {
  close();
  history_end(history_);
}

void LineEditor::close() {
  // A thread can be stuck inside the editor, on half an escape sequence or a stopped terminal.
  const std::unique_lock lock(mutex_, std::chrono::milliseconds(300));
  if (!lock || editor_ == nullptr) return;
  // Ending the editor resets the terminal, which in the background is another job's.
  if (in_foreground()) {
    erase_prompt();
    el_end(editor_);
  }
  editor_ = nullptr;
}

bool LineEditor::hold_terminal() {
  if (!in_foreground()) return false;
  // A shell hands the terminal back in line mode, and libedit does not notice.
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) == 0 && (modes.c_lflag & ICANON) != 0) {
    above_prompt([this] {
      if (editor_ != nullptr) restore_modes_();
    });
  }
  return true;
}

std::optional<std::string> LineEditor::read_key() {
  const std::scoped_lock lock(mutex_);
  if (editor_ == nullptr) return std::nullopt;
  el_resize(editor_);
  int length = 0;
  const char* typed = el_gets(editor_, &length);
  // Only the length says where the text ends: what an earlier line left is still behind it.
  if (typed == nullptr || length <= 0 || typed[length - 1] != '\n') return std::nullopt;
  std::string line(trimmed(std::string_view(typed, length)));
  HistEvent event;
  if (!line.empty() && !may_hold_secret(line)) {
    ::history(history_, &event, H_ENTER, line.c_str());
    ::history(history_, &event, H_SAVE, history_file_.c_str());
  }
  // Leaving and entering this mode is what starts a new line.
  el_set(editor_, EL_UNBUFFERED, 0);
  el_set(editor_, EL_UNBUFFERED, 1);
  return line;
}

void LineEditor::erase_prompt() const {
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  const LineInfoW* line = el_wline(editor_);
  const std::size_t rows =
      size.ws_col > 0 ? (prompt.size() + (line->cursor - line->buffer)) / size.ws_col : 0;
  std::fputs(fmt::format("\r{}\x1b[J", rows > 0 ? fmt::format("\x1b[{}A", rows) : "").c_str(), stdout);
  std::fflush(stdout);
}

void LineEditor::above_prompt(const std::function<void()>& write) {
  const std::scoped_lock lock(mutex_);
  const bool shown = editor_ != nullptr && in_foreground();
  if (shown) erase_prompt();
  write();
  if (shown) el_set(editor_, EL_REFRESH);
}

unsigned char LineEditor::on_tab(EditLine* editor, int /*key*/) {
  LineEditor* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return self->complete();
}

unsigned char LineEditor::complete() {
  const LineInfo* info = el_line(editor_);
  const std::string line(info->buffer, info->cursor);
  const std::vector<std::string> options = complete_(line);
  const std::string more = completion_suffix(line, options);
  if (!more.empty()) return el_insertstr(editor_, more.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  if (options.empty()) return CC_ERROR;
  std::fputs(("\n" + joined(options, "  ") + "\n").c_str(), stdout);
  return CC_REDISPLAY;
}

}  // namespace fogline
