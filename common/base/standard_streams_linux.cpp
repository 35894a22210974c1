// The standard streams on Linux. Another process may have made them non-blocking.
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "common/base/standard_streams.hpp"

namespace fogline {
namespace {

int descriptor_of(Stream stream) {
  return std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}[static_cast<std::size_t>(stream)];
}

bool wait_for(int descriptor, short event) {
  pollfd waited{descriptor, event, 0};
  while (poll(&waited, 1, -1) < 0 && errno == EINTR) {
  }
  return (waited.revents & event) != 0;
}

}  // namespace

bool is_terminal(Stream stream) {
  return isatty(descriptor_of(stream)) != 0;
}

bool write_all(Stream stream, std::string_view text) {
  const int descriptor = descriptor_of(stream);
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno != EINTR && (errno != EAGAIN || !wait_for(descriptor, POLLOUT))) {
      return errno != EPIPE;
    }
  }
  return true;
}

std::string read_input() {
  std::array<char, 4096> block;
  while (true) {
    const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
    if (size >= 0) return {block.data(), static_cast<std::size_t>(size)};
    if (errno != EINTR && (errno != EAGAIN || !wait_for(STDIN_FILENO, POLLIN))) return {};
  }
}

}  // namespace fogline
