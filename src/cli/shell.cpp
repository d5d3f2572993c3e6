#include <unvex/cli/shell.hpp>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <system_error>

#include <fmt/core.h>

namespace unvex::cli {
namespace fs = std::filesystem;

namespace {

fs::path path_in_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

fs::path cache_folder() {
    if (fs::path own = path_in_environment("UNVEX_CACHE"); !own.empty()) return own;
    // The XDG specification says to ignore a relative path.
    if (const fs::path xdg = path_in_environment("XDG_CACHE_HOME"); xdg.is_absolute()) return xdg / "unvex";
    if (const fs::path home = path_in_environment("HOME"); !home.empty()) return home / ".cache" / "unvex";
    throw InputError{"there is no cache folder: set UNVEX_CACHE or HOME"};
}

}  // namespace

Budget Shell::budget() const {
    Budget budget{.threads = options.threads, .deadline = {}, .cancelled = &stop_};
    if (options.seconds) {
        budget.deadline = start_ + std::chrono::duration_cast<Budget::Clock::duration>(
                                       std::chrono::duration<double>{*options.seconds});
    }
    if (options.megabytes) budget.memory = *options.megabytes * megabyte;
    return budget;
}

commands::Context Shell::context() {
    commands::Context with_cache = context_without_cache();
    with_cache.cache = cache_folder();
    return with_cache;
}

commands::Context Shell::context_without_cache() {
    return {.budget = budget(),
            .cache = {},
            .progress = [this](std::string_view stage, std::uint64_t done,
                               std::uint64_t total) { console.show_progress(stage, done, total); },
            .notify = [this](std::string_view text) { console.message(text); }};
}

commands::Input Shell::read(const std::string& name, std::size_t most_bytes) const {
    commands::Input input{.name = name == "-" ? "standard input" : name, .text = {}};
    std::ifstream file;
    if (name != "-") file.open(name, std::ios::binary);
    std::istream& stream = name == "-" ? std::cin : file;
    const Budget limits = budget();
    std::array<char, 16384> buffer;
    while (stream.read(buffer.data(), buffer.size()).gcount() > 0) {
        input.text.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
        if (input.text.size() > most_bytes) {
            throw InputError{fmt::format("{}: longer than the limit of {} MB", input.name, most_bytes / megabyte)};
        }
        limits.require_memory(input.text.size(), "reading the input");
        limits.check();
    }
    limits.check();
    if (!stream.eof()) {
        throw InputError{fmt::format("cannot read {}: {}", input.name, std::generic_category().message(errno))};
    }
    return input;
}

void Shell::write(const std::string& name, AtomicFile::Durability durability,
                  const std::function<void(const ByteSink&)>& produce) {
    if (names_standard_output(name)) return produce([&](std::string_view bytes) { console.print(bytes); });
    AtomicFile file{name};
    produce([&](std::string_view bytes) { file.write(bytes); });
    file.commit(durability);
}

ExitStatus Shell::run(const std::function<void()>& program) {
    const auto fail = [&](ExitStatus failure, std::string_view cause) {
        // A signal also breaks off system calls, which then fail in ways of their own.
        console.message(stop_ ? Interrupted{}.what() : cause);
        return stop_ ? ExitStatus::interrupted : failure;
    };
    try {
        program();
        return status;
    } catch (const InputError& error) {
        return fail(ExitStatus::bad_input, error.what());
    } catch (const std::system_error& error) {
        return fail(ExitStatus::bad_input, error.what());
    } catch (const LimitError& error) {
        return fail(ExitStatus::limit_reached, error.what());
    } catch (const std::bad_alloc&) {
        return fail(ExitStatus::limit_reached, "out of memory");
    } catch (const std::exception& error) {
        return fail(ExitStatus::check_failed, error.what());
    }
}

}  // namespace unvex::cli
