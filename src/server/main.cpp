#include <cstdio>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <unvex/core/errors.hpp>
#include <unvex/core/signals.hpp>
#include <unvex/server/server.hpp>
#include <unvex/verbs/caller.hpp>

namespace {

using unvex::verbs::ExitStatus;

ExitStatus run(int argc, char** argv) {
    constexpr int usual_port = 7145;
    int port = usual_port;
    unvex::server::Limits limits;
    CLI::App program{"The workbench and its JSON API, on loopback alone. It prints its address, and runs until Ctrl-C",
                     "unvex web"};
    const auto add = [&](const char* name, const char* unit, auto& value, auto least, auto most, const char* help) {
        return program.add_option(name, value, fmt::format("{} (default {})", help, value))
            ->check(CLI::Range(least, most))
            ->option_text(unit);
    };
    add("--port", "N", port, 0, 65'535, "0 picks a free one");
    add("--time", "SECONDS", limits.seconds, 0.1, 1e9, "The most for a job");
    add("--memory", "MB", limits.megabytes, 1, 1'000'000'000, "The most for a job");
    add("--total-memory", "MB", limits.total_megabytes, 1, 1'000'000'000, "")
        ->description("The most for all jobs together (default: three quarters of what is free)");
    add("--jobs", "N", limits.jobs, 1, 256, "The most at once");
    program.footer("Example:\n  unvex web --port 0");
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success&) {
        fmt::print("{}", program.help());
        return ExitStatus::answered;
    } catch (const CLI::ParseError& error) {
        throw unvex::InputError{fmt::format("{} (see `unvex web --help`)", error.what())};
    }
    unvex::server::serve(port, limits, unvex::handle_signals(), [](const std::string& address) {
        fmt::print("{}\n", address);
        static_cast<void>(std::fflush(stdout));
    });
    return ExitStatus::interrupted;
}

}  // namespace

int main(int argc, char** argv) try { return static_cast<int>(run(argc, argv)); } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "unvex: %s\n", error.what()));
    return static_cast<int>(ExitStatus::bad_input);
}
