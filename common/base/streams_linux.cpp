#include "common/base/streams.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "common/base/text.hpp"

namespace fogline {
namespace {

constexpr timeval socket_patience{.tv_sec = 10};

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

tl::unexpected<std::string> cannot(std::string_view verb, const std::filesystem::path& path) {
  return fail("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno));
}

}  // namespace

Result<> append_to_file(const std::filesystem::path& path, std::string_view heading, std::string_view text) {
  // Without O_NONBLOCK, a pipe that nobody reads would hold the caller for ever.
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0640));
  if (file.number < 0) return cannot("write", path);
  const off_t size = lseek(file.number, 0, SEEK_END);
  const std::string all = fmt::format("{}{}", size == 0 ? heading : "", text);
  for (std::string_view left = all; !left.empty();) {
    const ssize_t written = write(file.number, left.data(), left.size());
    if (written < 0) {
      const auto error = cannot("write", path);
      std::error_code ignored;
      resize_file(path, size, ignored);  // half a line would spoil the next one too
      return error;
    }
    left.remove_prefix(written);
  }
  return {};
}

Result<std::string> read_file_or_socket(const std::filesystem::path& path) {
  if (std::error_code unknown; !is_socket(path, unknown)) return read_text_file(path);
  const Descriptor stream(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(stream.number, SOL_SOCKET, option, &socket_patience, sizeof socket_patience);
  if (connect(stream.number, reinterpret_cast<const sockaddr*>(&address), sizeof address) < 0)
    return cannot("read", path);
  std::string text(max_file_bytes + 1, '\0');
  std::size_t size = 0;
  for (ssize_t count = -1; count != 0;) {
    count = read(stream.number, text.data() + size, text.size() - size);
    if (count < 0 && errno != EINTR) return cannot("read", path);
    if (count > 0) size += count;
  }
  if (size > max_file_bytes) return fail("{} sent over {} MiB", path.string(), max_file_bytes >> 20);
  // That is all that shows of a failure at the other end, and an empty config would remove every password.
  if (size == 0) return fail("{} sent nothing; the file behind it is missing or empty", path.string());
  return text.substr(0, size);
}

}  // namespace fogline
