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
    program.option_defaults()->always_capture_default();
    program.add_option("--port", port, "0 picks a free one")->check(CLI::Range(0, 65'535));
    program.add_option("--time", limits.seconds, "The most seconds for a job")->check(CLI::Range(0.1, 1e9));
    program.add_option("--memory", limits.megabytes, "The most MB for a job")->check(CLI::Range(1, 1'000'000'000));
    program.add_option("--jobs", limits.jobs, "The most jobs at once")->check(CLI::Range(1, 256));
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
