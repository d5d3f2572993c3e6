#pragma once

// `unvex web` on a free port, for the tests and the benchmarks.

#include <string>
#include <vector>

#include <httplib.h>

#include "support/process.hpp"

namespace unvex::testing {

class WebServer {
public:
    // It keeps its results in `folder`, which is also where it runs.
    WebServer(const std::string& options, const std::filesystem::path& folder, const std::filesystem::path& cache)
        : process_{{.words = {"sh", "-c",
                              R"(echo $$ >&2; UNVEX_DATA="$PWD/data" exec "$0" web --port 0 1>&2 )" + options,
                              UNVEX_PROGRAM},
                    .folder = folder,
                    .cache = cache}},
          greeting_{process_.await("/\n", 60)} {}

    [[nodiscard]] int process_id() const { return std::stoi(greeting_); }
    [[nodiscard]] std::string address() const { return greeting_.substr(greeting_.find('\n') + 1); }
    [[nodiscard]] int port() const { return std::stoi(greeting_.substr(greeting_.rfind(':') + 1)); }
    [[nodiscard]] Process& process() { return process_; }

    [[nodiscard]] httplib::Client client() const {
        httplib::Client client{"127.0.0.1", port()};
        client.set_read_timeout(std::chrono::minutes{10});
        client.set_tcp_nodelay(true);
        return client;
    }

    // Throws if there is no reply.
    [[nodiscard]] httplib::Response post(const std::string& verb, const std::string& body,
                                         const httplib::Headers& headers = {}) const {
        const httplib::Result result = client().Post("/api/" + verb, headers, body, "application/json");
        if (!result) throw std::runtime_error{verb + ": " + httplib::to_string(result.error())};
        return *result;
    }

    // Calls `meanwhile` once the reply has begun, and then hangs up.
    void abandon(const std::string& verb, const std::string& body, const std::function<void()>& meanwhile) const {
        httplib::Request request;
        request.method = "POST";
        request.path = "/api/" + verb;
        request.body = body;
        request.response_handler = [&](const httplib::Response&) {
            meanwhile();
            return false;
        };
        static_cast<void>(client().send(request));
    }

private:
    Process process_;
    std::string greeting_;
};

}  // namespace unvex::testing
