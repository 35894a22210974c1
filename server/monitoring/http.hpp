// The little HTTP that the server speaks. cpp-httplib is included once, behind this.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/net/endpoint.hpp"

namespace httplib {
class Client;
class Server;
}  // namespace httplib

namespace fogline {

// Serves one page, on threads of its own.
class HttpPage {
 public:
  // `text` is called on those threads, and for a moment even after this has gone.
  static Result<std::unique_ptr<HttpPage>> open(Endpoint local, const std::string& path,
                                                const std::string& type, std::function<std::string()> text);
  explicit HttpPage(std::shared_ptr<httplib::Server> server) : server_(std::move(server)) {}
  HttpPage(const HttpPage&) = delete;
  HttpPage& operator=(const HttpPage&) = delete;
  ~HttpPage();  // frees the port, and waits for no reader

 private:
  std::shared_ptr<httplib::Server> server_;
};

// Its calls block, each on a connection of its own.
class HttpClient {
 public:
  explicit HttpClient(Endpoint server);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  // Any status but 200 is an error.
  Result<> send_json(const std::string& method, const std::string& path, const std::string& body);
  // Hands on each line of a reply as it comes, until the reply or the connection ends.
  void stream_lines(const std::string& path, const std::function<void(std::string_view)>& take);
  // From another thread: ends the call that is under way, if there is one.
  void interrupt();

 private:
  std::unique_ptr<httplib::Client> client_;
};

}  // namespace fogline
