#include <unvex/server/server.hpp>

#include <map>
#include <thread>

#include <fmt/core.h>
#include <httplib.h>

#include <unvex/core/memory.hpp>
#include <unvex/core/text.hpp>
#include <unvex/server/events.hpp>
#include <unvex/server/job.hpp>
#include <unvex/server/pages.hpp>
#include <unvex/server/request.hpp>

namespace unvex::server {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* lines_of_json = "application/x-ndjson";

void refuse(const Refusal& refusal, Response& response) {
    response.status = refusal.http_status;
    response.set_content(error_event(refusal), lines_of_json);
}

// What is past the limit is read and dropped for a while, since a client that is cut off would miss the refusal.
std::string body_of(const Request& request, const httplib::ContentReader& read) {
    constexpr std::size_t most = most_body_megabytes * megabyte;
    if (request.is_multipart_form_data()) throw Refusal{415, "the body is JSON, and no form"};
    std::string body;
    std::size_t size = 0;
    const bool has_body = request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
    const bool is_whole = !has_body || read([&](const char* bytes, std::size_t count) {
        size += count;
        if (size <= most) body.append(bytes, count);
        return size <= 8 * most;
    });
    if (size > most) {
        throw Refusal{413, fmt::format("the body is past the limit of {} MB", most_body_megabytes), "", "body"};
    }
    if (!is_whole) throw Refusal{400, "the body was cut short"};
    return body;
}

// One of the places for jobs, held until its job has ended.
class Seat {
public:
    Seat(std::atomic<unsigned>& taken, unsigned most) : taken_{taken} {
        if (taken_++ < most) return;
        --taken_;
        throw Refusal{429, fmt::format("this server is at its limit of {} jobs at once", most), "", "jobs"};
    }
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;
    ~Seat() {
        // The allocator would keep a large job's memory for its next thread. A quick job has little to return.
        --taken_;
        if (Clock::now() - start_ > std::chrono::milliseconds{50}) return_freed_memory();
    }

private:
    std::atomic<unsigned>& taken_;
    Clock::time_point start_ = Clock::now();
};

struct SeatedJob {
    SeatedJob(std::atomic<unsigned>& taken, unsigned most, const verbs::Verb& verb) : seat{taken, most}, job{verb} {}

    Seat seat;
    Job job;
};

class Server : public httplib::Server {
public:
    Server(const Limits& limits, const std::atomic<bool>& stop) : limits_{limits}, stop_{stop} {
        list_verbs();
        // Beyond the jobs, threads are needed to refuse, to serve pages, and for browsers' idle connections.
        new_task_queue = [=] { return new httplib::ThreadPool{limits.jobs + 16}; };
        // On a kept connection, the library would take the unread body of a refused request for the next request.
        set_keep_alive_max_count(1);
        set_keep_alive_timeout(1);
        set_write_timeout(std::chrono::duration<double>{limits.seconds});
        set_tcp_nodelay(true);
        // The library's default lets a second server share the port.
        set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        set_default_headers({{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Referrer-Policy", "same-origin"},
                             {"Cache-Control", "no-cache"}});
        set_pre_routing_handler(
            [this](const Request& request, Response& response) { return screen(request, response); });
        Post("/api/[a-z0-9/]+", [this](const Request& request, Response& response, const httplib::ContentReader& read) {
            try {
                answer(request.path, body_of(request, read), response);
            } catch (const Refusal& refusal) {
                refuse(refusal, response);
            }
        });
    }

    std::string bind_to(int port) {
        if (port == 0) {
            port_ = bind_to_any_port(loopback);
        } else if (bind_to_port(loopback, port)) {
            port_ = port;
        }
        if (port_ <= 0) throw InputError{fmt::format("port {} is in use or not allowed: try --port 0", port)};
        // The library's queue has room for five clients, and the sixth would wait a second.
        ::listen(svr_sock_, SOMAXCONN);
        return fmt::format("http://{}:{}/", loopback, port_);
    }

private:
    struct Entry {
        std::string name;
        verbs::Verb verb;
    };

    void list_verbs() {
        for (const verbs::Family& family : verbs::families) {
            for (const verbs::Verb& verb : family.verbs()) {
                const Job job{verb};
                if (!job.can_be_requested()) continue;
                const std::string name = fmt::format("{} {}", family.name, verb.name);
                std::string path = "/api/" + name;
                std::ranges::replace(path, ' ', '/');
                catalogue_ += description_of(path, verb.summary, job.form());
                verbs_[path] = {name, verb};
            }
        }
    }

    [[nodiscard]] bool is_own(const std::string& address, std::string_view scheme) const {
        return std::ranges::any_of(std::array{loopback, "localhost"}, [&](const char* host) {
            return upper_case(address) == upper_case(fmt::format("{}{}:{}", scheme, host, port_)) ||
                   (port_ == 80 && address == fmt::format("{}{}", scheme, host));
        });
    }

    // Another site's page can reach loopback, by its own name or by ours, but cannot set these two headers.
    void require_own_origin(const Request& request) const {
        if (request.get_header_value_count("Host") != 1 || !is_own(request.get_header_value("Host"), "")) {
            throw Refusal{403, "the Host is not this server's address"};
        }
        const std::size_t origins = request.get_header_value_count("Origin");
        if (origins > 1 || (origins == 1 && !is_own(request.get_header_value("Origin"), "http://"))) {
            throw Refusal{403, "the Origin is not this server's address"};
        }
    }

    // Answers all but the requests for a verb, before the library reads any body.
    HandlerResponse screen(const Request& request, Response& response) const {
        // The library has no switch for these. On loopback compression only costs time, and no reply comes in ranges.
        auto& changed = const_cast<Request&>(request);
        changed.headers.erase("Accept-Encoding");
        changed.ranges.clear();
        try {
            require_own_origin(request);
            const bool is_verb = verbs_.contains(request.path);
            if (is_verb && request.method == "POST") return HandlerResponse::Unhandled;
            const std::optional<Page> page =
                request.path == "/api" ? Page{catalogue_, lines_of_json} : page_at(request.path);
            if (!is_verb && !page) throw Refusal{404, "there is nothing at this path: GET /api lists the verbs"};
            if (!page || (request.method != "GET" && request.method != "HEAD")) {
                throw Refusal{405, "a verb takes POST, and a page GET"};
            }
            response.status = 200;
            response.set_content(page->text, page->type);
        } catch (const Refusal& refusal) {
            refuse(refusal, response);
        }
        return HandlerResponse::Handled;
    }

    // A quick job gets one reply with a telling status. A longer one is streamed, and ends when its client goes.
    void answer(const std::string& path, std::string_view body, Response& response) {
        const Entry& entry = verbs_.at(path);
        const auto seated = std::make_shared<SeatedJob>(jobs_, limits_.jobs, entry.verb);
        seated->job.start(entry.name, body, limits_);
        Outbox::Part part = seated->job.next_part();
        if (part.is_last) {
            response.status = seated->job.http_status();
            return response.set_content(part.text, lines_of_json);
        }
        const auto stream = [this, seated, part = std::move(part)](std::size_t, httplib::DataSink& sink) mutable {
            if (stop_ || !sink.is_writable()) return false;
            if (!part.text.empty() && !sink.write(part.text.data(), part.text.size())) return false;
            if (part.is_last) {
                sink.done();
            } else {
                part = seated->job.next_part();
            }
            return true;
        };
        return response.set_chunked_content_provider(lines_of_json, stream);
    }

    Limits limits_;
    const std::atomic<bool>& stop_;
    int port_ = 0;
    std::map<std::string, Entry> verbs_;
    std::string catalogue_;
    std::atomic<unsigned> jobs_ = 0;
};

}  // namespace

void serve(int port, const Limits& limits, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& on_ready) {
    Server server{limits, stop};
    on_ready(server.bind_to(port));
    const std::jthread watcher{[&](const std::stop_token& has_ended) {
        while (!has_ended.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{50});
            if (stop && server.is_running()) return server.stop();
        }
    }};
    if (!server.listen_after_bind() && !stop) throw std::runtime_error{"the server cannot accept connections"};
}

}  // namespace unvex::server
