#include <unvex/cli/shell.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <unvex/cli/build_origin.hpp>

namespace unvex::cli {
namespace fs = std::filesystem;

namespace {

fs::path path_in_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

// Empty if there is none and it is not `needed`.
fs::path folder_from(const char* own_variable, const char* xdg_variable, const char* in_home, bool needed = true) {
    if (fs::path own = path_in_environment(own_variable); !own.empty()) return own;
    // The XDG specification says to ignore a relative path.
    if (const fs::path xdg = path_in_environment(xdg_variable); xdg.is_absolute()) return xdg / "unvex";
    if (const fs::path home = path_in_environment("HOME"); !home.empty()) return home / in_home / "unvex";
    if (!needed) return {};
    throw InputError{fmt::format("there is no folder to keep files in: set {} or HOME", own_variable)};
}

commands::InputStream open_within(const Budget& budget, const std::string& name) {
    const std::string shown = name == "-" ? "standard input" : name;
    std::shared_ptr<OpenFile> file;
    try {
        if (name != "-") file = std::make_shared<OpenFile>(name, O_RDONLY);
    } catch (const std::system_error& error) {
        throw InputError{error.what()};
    }
    const auto read_more = [=](std::string& text) {
        const bool more = read_some(file ? file->descriptor() : STDIN_FILENO, shown, text);
        budget.check();
        return more;
    };
    return {shown, read_more};
}

commands::Input read_within(const Budget& budget, const std::string& name, std::size_t most_bytes) {
    const commands::InputStream stream = open_within(budget, name);
    commands::Input input{.name = stream.name, .text = {}};
    while (stream.read_more(input.text)) {
        if (input.text.size() > most_bytes) {
            throw InputError{fmt::format("{}: longer than the limit of {} MB", input.name, most_bytes / megabyte)};
        }
        budget.require_memory(input.text.size(), "reading the input");
    }
    return input;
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

commands::Context Shell::context(Folder folder) {
    return {.budget = budget(),
            .cache = folder == Folder::cache ? folder_from("UNVEX_CACHE", "XDG_CACHE_HOME", ".cache") : "",
            .data = folder >= Folder::data
                        ? folder_from("UNVEX_DATA", "XDG_DATA_HOME", ".local/share", folder == Folder::data)
                        : "",
            .origin = {command, UNVEX_VERSION, start_, build_commit(), build_changes()},
            .progress = [this](std::string_view stage, std::uint64_t done,
                               std::uint64_t total) { console.show_progress(stage, done, total); },
            .notify = [this](std::string_view text) { console.message(text); }};
}

commands::InputStream Shell::open(const std::string& name) const {
    return open_within(budget(), name);
}

commands::Input Shell::read(const std::string& name, std::size_t most_bytes) const {
    return read_within(budget(), name, most_bytes);
}

std::vector<commands::Input> Shell::read_all(std::span<const std::string> names) const {
    std::vector<commands::Input> inputs(names.size());
    std::ranges::transform(names, inputs.begin(), [&](const std::string& name) { return read(name); });
    return inputs;
}

commands::Input Shell::read_whatever_the_time(const std::string& name, std::size_t most_bytes) const {
    return read_within({.deadline = {}, .memory = budget().memory}, name, most_bytes);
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
