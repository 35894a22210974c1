#include "common/console/line_editor.hpp"

#include <histedit.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <clocale>
#include <cstdio>

#include "common/base/text.hpp"
#include "common/console/console.hpp"

namespace fogline {
namespace {

constexpr int history_lines = 500;
constexpr std::string_view prompt = "fogline> ";

const char* prompt_text(EditLine* /*editor*/) {
  return prompt.data();
}

}  // namespace

bool LineEditor::is_usable() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

LineEditor::LineEditor(Completer complete) : complete_(std::move(complete)), history_(history_init()) {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  editor_ = el_init("fogline", stdin, stdout, stderr);
  HistEvent event;
  ::history(history_, &event, H_SETSIZE, history_lines);
  ::history(history_, &event, H_SETUNIQUE, 1);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, prompt_text);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_HIST, ::history, history_);
  el_set(editor_, EL_ADDFN, "complete", "Complete a command", on_tab);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^D", "ed-delete-next-char", nullptr);  // the end of input ends nothing
  // Reads one key at a time, so that output can get in between.
  el_set(editor_, EL_UNBUFFERED, 1);
}

LineEditor::~LineEditor() {
  close();
  history_end(history_);
}

void LineEditor::close() {
  // A thread can be stuck inside the editor, on half an escape sequence or a stopped terminal.
  const std::unique_lock lock(mutex_, std::chrono::milliseconds(300));
  if (!lock || editor_ == nullptr) return;
  erase_prompt();
  el_end(std::exchange(editor_, nullptr));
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
  if (!line.empty() && !may_hold_secret(line)) ::history(history_, &event, H_ENTER, line.c_str());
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
  if (editor_ != nullptr) erase_prompt();
  write();
  if (editor_ != nullptr) el_set(editor_, EL_REFRESH);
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
