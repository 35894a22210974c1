// A TCP socket on loopback that says nothing more than a test makes it.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <string_view>

namespace fogline {

class TcpSocket {
 public:
  // It holds a free port for as long as it lasts.
  TcpSocket() {
    socklen_t size = sizeof address_;
    if (bind(socket_, as_address(), size) == 0) getsockname(socket_, as_address(), &size);
  }
  TcpSocket(const TcpSocket&) = delete;
  TcpSocket& operator=(const TcpSocket&) = delete;
  ~TcpSocket() { close(socket_); }

  int port() const { return ntohs(address_.sin_port); }

  bool connect_and_send(int port, std::string_view text) {
    address_.sin_port = htons(port);
    return connect(socket_, as_address(), sizeof address_) == 0 &&
           ::write(socket_, text.data(), text.size()) >= 0;
  }

 private:
  sockaddr* as_address() { return reinterpret_cast<sockaddr*>(&address_); }

  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

}  // namespace fogline
