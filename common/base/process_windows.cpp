// The process on Windows.
#define MMNOMIDI  // those declarations use `far`
#include "common/base/win32.hpp"
// These need <windows.h> before them.
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <timeapi.h>

#include <atomic>
#include <cstdio>

#include "common/base/platform.hpp"
#include "common/base/process.hpp"
#include "common/base/standard_streams.hpp"

namespace fogline {
namespace {

constexpr DWORD time_to_read_ms = 60'000;

std::atomic<bool> signalled = false;  // a handler can reach nothing but a global

BOOL WINAPI on_console_event(DWORD event) {
  signalled = true;
  // After any other event the process ends when this returns, so its own thread waits for the program to
  // finish.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

bool is_open(DWORD stream) {
  return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// The game has no console of its own. Started from one, it prints there, but leaves the keys to the shell,
// which does not wait for it.
void borrow_console() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  const bool has_output = is_open(STD_OUTPUT_HANDLE);
  const bool has_errors = is_open(STD_ERROR_HANDLE);
  if (!has_output || !has_errors) AttachConsole(ATTACH_PARENT_PROCESS);
  SetStdHandle(STD_INPUT_HANDLE, input);
  const auto reopen = [](DWORD stream, std::FILE* file) {
    if (std::freopen("CONOUT$", "w+", file) != nullptr) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime keeps handles as integers
      SetStdHandle(stream, reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))));
    } else {
      std::freopen("NUL", "w", file);
      SetStdHandle(stream, nullptr);
    }
  };
  if (!has_output) reopen(STD_OUTPUT_HANDLE, stdout);
  if (!has_errors) reopen(STD_ERROR_HANDLE, stderr);
}

// As after a double click, when the window closes with the program.
bool has_console_to_itself() {
  DWORD process = 0;
  return is_terminal(Stream::input) && is_terminal(Stream::error) && GetConsoleProcessList(&process, 1) == 1;
}

void wait_for_any_key() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  INPUT_RECORD event{};
  DWORD count = 0;
  while (WaitForSingleObject(input, time_to_read_ms) == WAIT_OBJECT_0 &&
         ReadConsoleInputW(input, &event, 1, &count) != 0) {
    if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown != 0) return;
  }
}

}  // namespace

unsigned platform::process_id() {
  return GetCurrentProcessId();
}

void platform::prepare_process() {
  borrow_console();
  for (std::FILE* file : {stdout, stderr})
    _setmode(_fileno(file), _O_BINARY);  // lines end as they do on Linux
  SetConsoleCtrlHandler(on_console_event, TRUE);
  SetErrorMode(SEM_FAILCRITICALERRORS);  // or a faulty mode would stop the server with a message box
  timeBeginPeriod(1);                    // or every wait would be rounded up to 16 ms
}

void platform::show_last_words(const std::string& line) {
  if (!is_open(STD_ERROR_HANDLE)) {
    MessageBoxW(nullptr, win32::wide(line).c_str(), L"Fogline", MB_ICONERROR);
    return;
  }
  write_all(Stream::error, line + "\n");
  if (!has_console_to_itself()) return;
  write_all(Stream::error, "Press a key to close this window.\n");
  wait_for_any_key();
}

bool stop_signalled() {
  return signalled;
}

// Windows has no signal for a reload. The `reload` command does the same.
void reload_on_hangup() {}

bool take_reload_signal() {
  return false;
}

// Large pages need a privilege that ordinary users lack.
void prefer_huge_pages() {}
void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

void release_freed_memory() {
  _heapmin();
}

// Windows has no such limit on sockets.
void raise_file_limit() {}

}  // namespace fogline
