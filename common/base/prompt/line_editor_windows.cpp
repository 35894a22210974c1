// The prompt on Windows. The console's own line editing can neither complete a word nor make way for output,
// so this edits one row, which scrolls sideways when the line is long.
#include <algorithm>
#include <mutex>
#include <utility>

#include "common/base/files.hpp"
#include "common/base/lines.hpp"
#include "common/base/prompt/line_editor.hpp"
#include "common/base/standard_streams.hpp"
#include "common/base/text.hpp"
#include "common/base/win32.hpp"

namespace fogline {
namespace {

constexpr DWORD key_wait_ms = 50;
constexpr std::string_view history_heading = "# Fogline's console history, format 1";

CONSOLE_SCREEN_BUFFER_INFO screen() {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info);
  return info;
}

void erase_row() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  const CONSOLE_SCREEN_BUFFER_INFO info = screen();
  const COORD start{0, info.dwCursorPosition.Y};
  DWORD erased = 0;
  FillConsoleOutputCharacterW(output, L' ', info.dwSize.X, start, &erased);
  SetConsoleCursorPosition(output, start);
}

// No character before Hangul is wide. To count all later ones as wide only leaves part of the row unused.
int most_columns(wchar_t character) {
  return character < L'\u1100' ? 1 : 2;
}

}  // namespace

struct LineEditor::State {
  void draw() const {
    int room = screen().dwSize.X - static_cast<int>(prompt.size()) - 1;
    std::size_t from = cursor;
    std::size_t to = cursor;
    for (; from > 0 && room >= most_columns(line[from - 1]); --from) room -= most_columns(line[from - 1]);
    for (; to < line.size() && room >= most_columns(line[to]); ++to) room -= most_columns(line[to]);
    erase_row();
    write_all(Stream::output, std::string(prompt) + win32::narrow(line.substr(from, cursor - from)));
    const COORD place = screen().dwCursorPosition;
    write_all(Stream::output, win32::narrow(line.substr(cursor, to - cursor)));
    SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), place);
  }

  // Where the character or the word before the cursor starts.
  std::size_t before(bool word) const {
    if (cursor == 0) return 0;
    const std::wstring_view head = std::wstring_view(line).substr(0, cursor);
    if (word) return head.substr(0, head.find_last_not_of(L' ') + 1).rfind(L' ') + 1;
    return cursor - (cursor > 1 && IS_LOW_SURROGATE(line[cursor - 1]) ? 2 : 1);
  }

  // Where the one after it ends.
  std::size_t after(bool word) const {
    const std::size_t next = cursor + (IS_HIGH_SURROGATE(line[cursor]) ? 2 : 1);
    return std::min(word ? line.find(L' ', line.find_first_not_of(L' ', cursor)) : next, line.size());
  }

  void replace(std::size_t from, std::size_t to, std::wstring_view text = {}) {
    line.replace(from, to - from, text);
    cursor = from + text.size();
  }

  void recall(std::size_t entry) {
    if (entry > history.size()) return;
    if (recalled == history.size()) draft = line;
    recalled = entry;
    replace(0, line.size(), entry < history.size() ? win32::wide(history[entry]) : draft);
  }

  void complete() {
    const auto [more, options] = hooks.complete(win32::narrow(line.substr(0, cursor)));
    replace(cursor, cursor, win32::wide(more));
    if (more.empty() && !options.empty()) write_all(Stream::output, "\n" + joined(options, "  ") + "\n");
  }

  void load_history() {
    const std::string text = read_text_file(history_file).value_or("");
    for (const std::string_view entry : split_lines(text)) {
      if (line_content(entry) != history_heading) history.push_back(printable(line_content(entry)));
    }
    recalled = history.size();
  }

  std::string finish_line() {
    const std::string typed = win32::narrow(std::exchange(line, {}));
    erase_row();
    write_all(Stream::output, fmt::format("{}{}\n", prompt, typed));
    std::string text(trimmed(typed));
    if (!text.empty() && !hooks.is_secret(text) && (history.empty() || history.back() != text)) {
      history.push_back(text);
      if (history.size() > history_lines) history.erase(history.begin(), history.end() - history_lines);
      // Losing the history is not worth a message.
      if (!history_file.empty())
        std::ignore =
            replace_file(history_file, fmt::format("{}\n{}\n", history_heading, joined(history, "\n")));
    }
    cursor = 0;
    recalled = history.size();
    return text;
  }

  void edit(const KEY_EVENT_RECORD& key) {
    const bool word = (key.dwControlKeyState & (LEFT_CTRL_PRESSED | RIGHT_CTRL_PRESSED)) != 0;
    switch (key.wVirtualKeyCode) {
      case VK_LEFT:
        cursor = before(word);
        break;
      case VK_RIGHT:
        cursor = after(word);
        break;
      case VK_HOME:
        cursor = 0;
        break;
      case VK_END:
        cursor = line.size();
        break;
      case VK_BACK:
        replace(before(word), cursor);
        break;
      case VK_DELETE:
        replace(cursor, after(word));
        break;
      case VK_ESCAPE:
        replace(0, line.size());
        break;
      case VK_UP:
        recall(recalled - 1);
        break;
      case VK_DOWN:
        recall(recalled + 1);
        break;
      case VK_TAB:
        complete();
        break;
      default:
        if (key.uChar.UnicodeChar >= L' ') replace(cursor, cursor, {&key.uChar.UnicodeChar, 1});
    }
  }

  Hooks hooks;
  std::string history_file;
  std::timed_mutex mutex;
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  std::optional<DWORD> old_mode;  // of the console, until the editor is closed
  bool key_waiting = false;
  std::wstring line;
  std::size_t cursor = 0;
  std::vector<std::string> history;
  std::size_t recalled = 0;  // history.size() for the new line
  std::wstring draft;        // the new line, while an old one is shown
};

bool LineEditor::is_usable() {
  return is_terminal(Stream::input) && is_terminal(Stream::output);
}

LineEditor::LineEditor(Hooks hooks, std::string history_file)
    : state_(new State{std::move(hooks), std::move(history_file)}) {
  GetConsoleMode(state_->input, &state_->old_mode.emplace());
  SetConsoleMode(state_->input, (*state_->old_mode | ENABLE_PROCESSED_INPUT) &
                                    ~(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT));
  state_->load_history();
  state_->draw();
}

LineEditor::~LineEditor() {
  close();
}

void LineEditor::close() {
  // A writer is stuck for as long as text is selected in the console.
  const std::unique_lock lock(state_->mutex, std::chrono::milliseconds(300));
  if (!lock || !state_->old_mode) return;
  erase_row();
  SetConsoleMode(state_->input, *std::exchange(state_->old_mode, std::nullopt));
}

bool LineEditor::wait_for_key() {
  const DWORD outcome = WaitForSingleObject(state_->input, key_wait_ms);
  state_->key_waiting = outcome == WAIT_OBJECT_0;
  DWORD events = 0;
  return outcome != WAIT_FAILED && GetNumberOfConsoleInputEvents(state_->input, &events) != 0;
}

std::optional<std::string> LineEditor::read_key() {
  if (!std::exchange(state_->key_waiting, false)) return std::nullopt;
  const std::scoped_lock lock(state_->mutex);
  INPUT_RECORD event{};
  DWORD count = 0;
  if (!state_->old_mode || ReadConsoleInputW(state_->input, &event, 1, &count) == 0) return std::nullopt;
  const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
  // A character that is not on the keyboard, as in pasted text, can come with the release of Alt.
  if (event.EventType != KEY_EVENT || (key.bKeyDown == 0 && key.wVirtualKeyCode != VK_MENU))
    return std::nullopt;
  std::optional<std::string> finished;
  if (key.wVirtualKeyCode == VK_RETURN) {
    finished = state_->finish_line();
  } else {
    for (int time = 0; time < key.wRepeatCount; ++time) state_->edit(key);
  }
  state_->draw();
  return finished;
}

void LineEditor::above_prompt(const std::function<void()>& write) {
  const std::scoped_lock lock(state_->mutex);
  if (state_->old_mode) erase_row();
  write();
  if (state_->old_mode) state_->draw();
}

}  // namespace fogline
