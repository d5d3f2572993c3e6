// Every verb through the command line, in process and over HTTP, and the workbench's own targets.

#include <thread>

#include <fmt/core.h>

#include <unvex/core/budget.hpp>
#include <unvex/core/random.hpp>
#include <unvex/core/text.hpp>

#include "calls.hpp"
#include "support/web_server.hpp"

namespace unvex::bench {
namespace {

using testing::now;

// The median of as many runs as fit a third of a second.
double milliseconds_of(const std::function<void()>& run) {
    std::vector<double> times;
    for (const double start = now(); times.empty() || (times.size() < 101 && now() < start + 0.3);) {
        const double before = now();
        run();
        times.push_back(1e3 * (now() - before));
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

class InterfacesBench {
public:
    explicit InterfacesBench(const Options& options) : options_{options} {
        setenv("UNVEX_DATA", (folder_ / "data").c_str(), 1);
        static_cast<void>(run_unvex("pc table build", folder_.path()));
        calls_ = calls_of_every_verb(options.seed, folder_.path());
    }

    void every_verb() const {
        fmt::print("{:<52}{:>14}{:>14}{:>14}\n", "ms, on one thread", "command line", "in process", "HTTP");
        double most_overhead = 0;
        double most_for_megabyte = 0;
        for (const Call& call : calls_) {
            const testing::Command command{words_of(call, folder_.path()), folder_.path()};
            const std::string body = call.options.dump();
            std::size_t bytes = 0;
            const double own = milliseconds_of([&] { bytes = call_in_process(call).size(); });
            const double typed = milliseconds_of([&] {
                const testing::Outcome outcome = testing::run(command);
                if (outcome.out.empty()) throw std::runtime_error{call.verb + ": " + outcome.err};
            });
            const double served = milliseconds_of([&] {
                const httplib::Response reply = server_.post(call.verb, body);
                if (reply.status != 200) throw std::runtime_error{call.verb + ": " + reply.body};
            });
            fmt::print("{:<52}{:>14.2f}{:>14.2f}{:>14.2f}\n", call.verb + " " + call.size, typed, own, served);
            static_cast<void>(std::fflush(stdout));
            // In longer calls the noise is more than the difference.
            if (bytes < megabyte && own < 10) most_overhead = std::max(most_overhead, served - own);
            if (bytes >= megabyte && own < 200) {
                most_for_megabyte = std::max(most_for_megabyte, (served - own) * megabyte / static_cast<double>(bytes));
            }
        }
        report("a request's cost over the same call in process: the most", most_overhead, "ms", at_most(2));
        report("  for each MB of a longer reply", most_for_megabyte, "ms");
    }

    void eight_clients() const {
        std::vector<std::pair<Call, std::string>> known;
        for (const Call& call : calls_) {
            // Their answers depend on what is stored, or come with a message.
            if (std::ranges::count(std::array{"stones/extend", "stones/records", "hex/history", "slither/design145"},
                                   call.verb) > 0) {
                continue;
            }
            const double start = now();
            std::string answers = call_in_process(call);
            if (now() < start + 0.05) known.emplace_back(call, std::move(answers));
        }
        Tally tally;
        std::array<double, 4> megabytes{};
        for (std::uint64_t seed = options_.seed; double& kept : megabytes) {
            std::array<std::jthread, 8> clients;
            for (std::jthread& client : clients) {
                client = std::jthread{[&, own_seed = seed++](const std::stop_token& end) {
                    for (Random random{own_seed}; !end.stop_requested();) send_one(known, random, tally);
                }};
            }
            std::this_thread::sleep_for(std::chrono::seconds{15});
            clients = {};
            // Once the abandoned jobs have ended, what is left is what stays.
            std::this_thread::sleep_for(std::chrono::seconds{1});
            kept = server_megabytes();
        }
        report("8 clients for a minute: requests", static_cast<double>(tally.sent), "");
        report("  wrong answers, and requests with no reply", static_cast<double>(tally.wrong), "", at_most(0));
        report("  the server's own memory after 15 s", megabytes.front(), "MB");
        report("  after 60 s", megabytes.back(), "MB", at_most(megabytes.front() + 10));
    }

    void in_the_browser() const {
        const testing::Outcome outcome =
            testing::run({{"env", std::string{"UNVEX_PROGRAM="} + UNVEX_PROGRAM, "node",
                           std::string{UNVEX_PROJECT_FOLDER} + "/bench/browser.js", std::to_string(options_.seed)}});
        if (outcome.status != 0) throw std::runtime_error{"bench/browser.js: " + outcome.err};
        for (const Line& line : lines_of(outcome.out)) {
            const auto fields = fields_of(line.text, "\t");
            report(fields[0], std::stod(std::string{fields[1]}), "ms", at_most(std::stod(std::string{fields[2]})));
        }
    }

private:
    struct Tally {
        std::atomic<std::size_t> sent = 0;
        std::atomic<std::size_t> wrong = 0;
    };

    void send_one(std::span<const std::pair<Call, std::string>> known, Random& random, Tally& tally) const try {
        const auto& [call, answers] = known[random() % known.size()];
        const std::string body = call.options.dump();
        const std::uint64_t kind = random() % 100;
        ++tally.sent;
        if (kind == 0) return server_.abandon("stones/hunt", R"({"n":12})", [] {});
        if (kind == 1) {
            return server_.abandon("slither/count", R"({"puzzles":"https://puzz.link/p?slither/16/16/"})", [] {});
        }
        const bool is_right =
            kind < 12 ? server_.post(call.verb, body.substr(0, 1 + random() % (body.size() - 1))).status == 400
                      : server_.post(call.verb, body).body == answers;
        tally.wrong += is_right ? 0 : 1;
        return;
    } catch (const std::runtime_error&) {
        ++tally.wrong;
    }

    [[nodiscard]] double server_megabytes() const {
        const std::string status = testing::contents_of(fmt::format("/proc/{}/status", server_.process_id()));
        return std::stod(status.substr(status.find("RssAnon:") + 8)) / 1024;
    }

    const Options& options_;
    TemporaryFolder folder_;
    testing::WebServer server_{"", folder_.path(), ""};
    std::vector<Call> calls_;
};

}  // namespace

void run_interfaces(const Options& options) {
    if (std::ranges::none_of(interfaces_sections, [&](const char* section) { return options.runs(section); })) return;
    const InterfacesBench bench{options};
    if (options.runs("verbs")) bench.every_verb();
    if (options.runs("clients")) bench.eight_clients();
    if (options.runs("browser")) bench.in_the_browser();
}

}  // namespace unvex::bench
