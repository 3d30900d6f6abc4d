#include "app/serve/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <future>

#include "core/text/text.hpp"

namespace plywood::app {

std::string_view board_page();  // web/board/index.html, with its style and its script

namespace {

using board::Exchange;
using HttpRequest = httplib::Request;
using HttpResponse = httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* json_type = "application/json";
constexpr const char* json_lines_type = "application/x-ndjson";
constexpr std::size_t connections_at_once = 32;
constexpr std::chrono::milliseconds between_looks{20};

/// Another site's page can reach loopback through the user's browser. Then it shows in the Origin,
/// or in the Host if its name has been made to point here. Any port is this machine's own, so that
/// one that is forwarded works too.
bool is_own(const HttpRequest& request) {
  const std::string host = to_lower(request.get_header_value("Host"));
  const std::size_t colon = host.find(':');
  const std::string name = host.substr(0, colon);
  const bool has_port = colon == std::string::npos || to_integer(host.substr(colon + 1));
  return (name == loopback || name == "localhost") && has_port &&
         (!request.has_header("Origin") ||
          to_lower(request.get_header_value("Origin")) == "http://" + host);
}

void refuse(HttpResponse& response, int status, std::string_view cause) {
  response.status = status;
  response.set_content(board::error_answer(cause) + '\n', json_type);
}

void refuse_other_site(HttpResponse& response) {
  refuse(response, 403, "this server answers only its own page, and programs on this machine");
}

/// Nothing if it is too long. Some more of it is still read, or else the sender would find the
/// connection broken before it heard why.
std::optional<std::string> body_from(const httplib::ContentReader& read) {
  std::string body;
  std::size_t received = 0;
  read([&](const char* bytes, std::size_t count) {
    received += count;
    if (received <= board::longest_request) body.append(bytes, count);
    return received <= 16 * board::longest_request;
  });
  return received <= board::longest_request ? std::optional(std::move(body)) : std::nullopt;
}

/// Lines that any thread adds, and that the connection's thread sends.
class Outbox {
 public:
  void add(std::string_view progress) {
    const std::scoped_lock lock(mutex_);
    lines_ += fmt::format("{{\"progress\":{}}}\n", trim(progress));
  }

  std::string take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(lines_, "");
  }

 private:
  std::mutex mutex_;
  std::string lines_;
};

std::string answer_of(const board::Work& work, Exchange& exchange) try {
  return std::string(trim(work(exchange)));
} catch (const std::exception& error) {
  return board::error_answer(error);
}

/// Does the work on another thread, and stops it once nobody is listening any more.
bool send_answer(const board::Work& work, bool with_progress, const AbortFlag& shutdown,
                 httplib::DataSink& sink) {
  Outbox outbox;
  Exchange exchange(with_progress ? std::bind_front(&Outbox::add, &outbox) : Exchange::Listener(),
                    &shutdown);
  auto answer = std::async(std::launch::async, answer_of, std::cref(work), std::ref(exchange));
  const auto send = [&](const std::string& text) {
    return text.empty() ? sink.is_writable() : sink.write(text.data(), text.size());
  };
  for (auto pulsed = Clock::now(); answer.wait_for(between_looks) != std::future_status::ready;) {
    if (Clock::now() - pulsed >= Exchange::between_pulses) {
      pulsed = Clock::now();
      exchange.pulse();
    }
    if (!send(outbox.take())) exchange.stop.raise();
  }
  // A search that the server's own end has cut short is no answer.
  if (shutdown.raised() || !send(outbox.take() + answer.get() + '\n')) return false;
  sink.done();
  return true;
}

}  // namespace

struct BoardServer::State {
  State(const board::Capacity& capacity, const AbortFlag& interrupt)
      : service(capacity), stop(interrupt) {}

  /// All but a call is answered before any body is read.
  bool answer_at_once(const HttpRequest& request, HttpResponse& response) const {
    const bool is_get = request.method == "GET" || request.method == "HEAD";
    if (request.method == "POST" && !request.is_multipart_form_data()) return false;
    if (!is_own(request)) {
      refuse_other_site(response);
    } else if (is_get && request.path == "/") {
      // From a provider, since httplib takes longer to compress a text than loopback to carry it.
      response.set_content_provider(
          board_page().size(), "text/html; charset=utf-8",
          [](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            const std::string_view part =
                board_page().substr(std::min(offset, board_page().size()), length);
            return !part.empty() && sink.write(part.data(), part.size());
          });
    } else if (board::Service::has_call(trim(request.path, "/"))) {
      refuse(response, is_get ? 405 : 400, "a call is a POST of a JSON object");
    } else {
      refuse(response, 404, "there is no such page");
    }
    return true;
  }

  void answer_call(const HttpRequest& request, HttpResponse& response,
                   const httplib::ContentReader& read) try {
    const auto body = body_from(read);
    const std::string_view call = trim(request.path, "/");
    if (!is_own(request)) return refuse_other_site(response);
    if (!board::Service::has_call(call)) return refuse(response, 404, "there is no such call");
    if (!body) {
      return refuse(response, 413,
                    fmt::format("a request may have {} MiB at most", board::longest_request >> 20));
    }
    const bool with_progress =
        request.get_header_value("Accept").find(json_lines_type) != std::string::npos;
    response.set_chunked_content_provider(
        with_progress ? json_lines_type : json_type,
        [this, with_progress, work = service.prepare(call, *body)](std::size_t /*offset*/,
                                                                   httplib::DataSink& sink) {
          return send_answer(work, with_progress, stop, sink);
        });
  } catch (const std::runtime_error& error) {
    refuse(response, 400, error.what());
  }

  void set_up() {
    http.new_task_queue = [] { return new httplib::ThreadPool(connections_at_once); };
    // The body of a request that was refused unread must not be taken for the next request.
    http.set_keep_alive_max_count(1);
    http.set_keep_alive_timeout(1);  // a browser's spare connections would hold up the end
    http.set_tcp_nodelay(true);
    // Without SO_REUSEPORT, which httplib would set, and which lets two servers share a port.
    http.set_socket_options([](auto descriptor) {
      const int on = 1;
      setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    http.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'self'"},
                              {"X-Content-Type-Options", "nosniff"}});
    http.set_pre_routing_handler([this](const HttpRequest& request, HttpResponse& response) {
      using enum httplib::Server::HandlerResponse;
      return answer_at_once(request, response) ? Handled : Unhandled;
    });
    http.Post(".*",
              [this](const HttpRequest& request, HttpResponse& response,
                     const httplib::ContentReader& read) { answer_call(request, response, read); });
  }

  board::Service service;
  const AbortFlag& stop;
  httplib::Server http;
  int port = 0;
};

BoardServer::BoardServer(int port, const board::Capacity& capacity, const AbortFlag& stop)
    : state_(std::make_unique<State>(capacity, stop)) {
  state_->set_up();
  httplib::Server& http = state_->http;
  state_->port =
      port == 0 ? http.bind_to_any_port(loopback) : (http.bind_to_port(loopback, port) ? port : -1);
  if (state_->port > 0) return;
  const std::string cause = errno == EADDRINUSE ? "it is in use, perhaps by another plywood serve"
                                                : std::generic_category().message(errno);
  throw UsageError(
      fmt::format("cannot listen on port {}: {}; choose another with --port, or any with --port 0",
                  port, cause));
}

BoardServer::~BoardServer() = default;

std::string BoardServer::address() const {
  return fmt::format("http://{}:{}/", loopback, state_->port);
}

void BoardServer::run() {
  auto listening = std::async(std::launch::async, [this] { state_->http.listen_after_bind(); });
  // A signal handler raises the flag, and it can do no more than that.
  bool is_told = false;
  while (listening.wait_for(5 * between_looks) != std::future_status::ready) {
    if (state_->stop.raised() && state_->http.is_running() && !std::exchange(is_told, true))
      state_->http.stop();
  }
  if (!is_told) throw std::runtime_error("the server can accept no more connections");
}

}  // namespace plywood::app
