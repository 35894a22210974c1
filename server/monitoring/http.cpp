#include "server/monitoring/http.hpp"

#include <httplib.h>

#include <thread>

#include "common/base/text.hpp"
#include "common/net/sockets.hpp"

namespace fogline {
namespace {

constexpr std::size_t page_threads = 4;
constexpr std::chrono::seconds patience(2);
constexpr std::chrono::hours longest_silence(24);  // in a stream
constexpr std::size_t longest_line_bytes = 4 << 20;

}  // namespace

Result<std::unique_ptr<HttpPage>> HttpPage::open(Endpoint local, const std::string& path,
                                                 const std::string& type, std::function<std::string()> text) {
  auto server = std::make_shared<httplib::Server>();
  server->new_task_queue = [] { return new httplib::ThreadPool(page_threads); };
  server->set_read_timeout(patience).set_write_timeout(patience);
  server->set_keep_alive_max_count(1).set_keep_alive_timeout(patience.count()).set_payload_max_length(0);
  // Left alone it sets SO_REUSEPORT, with which two servers would share a port and neither would say so.
  server->set_socket_options(claim_tcp_port);
  server->Get(path, [type, text = std::move(text)](const httplib::Request&, httplib::Response& response) {
    response.set_content(text(), type);
  });
  if (!server->bind_to_port(local.address.text(), local.port)) {
    return fail("cannot open TCP port {} on {}: {}", local.port, local.address.text(), last_socket_error());
  }
  std::thread([server] { server->listen_after_bind(); }).detach();
  // Until it runs, `stop` does nothing.
  while (!server->is_running() && server.use_count() > 1) std::this_thread::yield();
  return std::make_unique<HttpPage>(std::move(server));
}

HttpPage::~HttpPage() {
  server_->stop();
}

HttpClient::HttpClient(Endpoint server)
    : client_(std::make_unique<httplib::Client>(server.address.text(), server.port)) {
  client_->set_connection_timeout(patience);
  client_->set_write_timeout(patience);
}

HttpClient::~HttpClient() = default;

Result<> HttpClient::send_json(const std::string& method, const std::string& path, const std::string& body) {
  httplib::Request request;
  request.method = method;
  request.path = path;
  request.body = body;
  request.set_header("Content-Type", "application/json");
  client_->set_read_timeout(patience);
  const httplib::Result reply = client_->send(request);
  if (!reply) return fail("no answer");
  if (reply->status != 200)
    return fail("{} {} got {}: {}", method, path, reply->status, printable(reply->body, 200));
  return {};
}

void HttpClient::stream_lines(const std::string& path, const std::function<void(std::string_view)>& take) {
  client_->set_read_timeout(longest_silence);
  std::string text;
  client_->Get(path, [&](const char* data, std::size_t size) {
    text.append(data, size);
    for (std::size_t end = 0; (end = text.find('\n')) != std::string::npos; text.erase(0, end + 1))
      take(std::string_view(text).substr(0, end));
    return text.size() <= longest_line_bytes;
  });
}

void HttpClient::interrupt() {
  client_->stop();
}

}  // namespace fogline
