// The process on Linux.
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "common/base/platform.hpp"
#include "common/base/process.hpp"

namespace fogline {
namespace {

std::atomic<bool> signalled = false;  // a handler can reach nothing but a global
std::atomic<bool> reload_signalled = false;

}  // namespace

unsigned platform::process_id() {
  return getpid();
}

void platform::prepare_process() {
  // Were a standard stream closed, the next socket would take its number and be read or logged into.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A closed pipe, a full quota or running in the background then fails one call, not the process.
  for (const int number : {SIGPIPE, SIGXFSZ, SIGTTIN, SIGTTOU}) std::signal(number, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int) { signalled = true; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

void platform::show_last_words(const std::string& line) {
  std::fputs((line + "\n").c_str(), stderr);
}

bool stop_signalled() {
  return signalled;
}

void reload_on_hangup() {
  const auto before = std::signal(SIGHUP, [](int) { reload_signalled = true; });
  const bool on_terminal = isatty(STDIN_FILENO) != 0 || isatty(STDOUT_FILENO) != 0;
  if (on_terminal && before != SIG_IGN) std::signal(SIGHUP, before);
}

bool take_reload_signal() {
  return reload_signalled.exchange(false);
}

// The heap is grown in one step, as address space only, so that one piece of advice covers all that will be
// used.
void prefer_huge_pages() {
  constexpr int heap_bytes = 256 << 20;
  constexpr int largest_block_bytes = 16 << 20;
  mallopt(M_ARENA_MAX, 1);  // or the thread that generates a map would keep its tables after they are freed
  mallopt(M_TOP_PAD, heap_bytes);
  mallopt(M_MMAP_THRESHOLD, largest_block_bytes);
  char* const start = static_cast<char*>(sbrk(0));
  void* volatile block = std::malloc(largest_block_bytes / 2);
  std::free(block);
  prefer_huge_pages(start, static_cast<char*>(sbrk(0)) - start);
}

void prefer_huge_pages(void* start, std::size_t bytes) {
  const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page_bytes, page_bytes, start, bytes) != nullptr)
    madvise(start, bytes / page_bytes * page_bytes, MADV_HUGEPAGE);
}

// Trimming gives up the heap's unused end, and the advice with it.
void release_freed_memory() {
  malloc_trim(0);
  prefer_huge_pages();
}

void raise_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace fogline
