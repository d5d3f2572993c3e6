#include <unvex/verbs/caller.hpp>

#include <algorithm>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <unvex/core/memory.hpp>
#include <unvex/verbs/build_origin.hpp>

namespace unvex::verbs {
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

// A part at a time, as a file would come.
commands::InputStream stream_of(const std::string& name, std::string_view contents) {
    return {name, [contents](std::string& text) mutable {
                const std::string_view part = contents.substr(0, megabyte);
                text += part;
                contents.remove_prefix(part.size());
                return !part.empty();
            }};
}

}  // namespace

void Caller::complain(ExitStatus failure, std::string_view cause) {
    message(cause);
    status = std::max(status, failure);
}

Desk& Caller::desk() {
    throw InputError{"a request cannot name a file"};
}

Budget Caller::budget() const {
    Budget budget{.deadline = {}, .cancelled = &stop_};
    if (options.threads) budget.threads = static_cast<unsigned>(*options.threads);
    if (options.seconds) budget.deadline = seconds_after(start_, *options.seconds);
    if (options.megabytes) budget.memory = *options.megabytes * megabyte;
    return budget;
}

commands::Context Caller::context(Folder folder) {
    Budget within_machine = budget();
    within_machine.memory = std::min(within_machine.memory, available_memory());
    return {.budget = within_machine,
            .cache = folder == Folder::cache ? folder_from("UNVEX_CACHE", "XDG_CACHE_HOME", ".cache") : "",
            .data = folder >= Folder::data
                        ? folder_from("UNVEX_DATA", "XDG_DATA_HOME", ".local/share", folder == Folder::data)
                        : "",
            .origin = {command, UNVEX_VERSION, start_, build_commit(), build_changes()},
            .progress = [this](std::string_view stage, std::uint64_t done,
                               std::uint64_t total) { show_progress(stage, done, total); },
            .notify = [this](std::string_view text) { message(text); },
            .shares_process = !has_desk()};
}

commands::InputStream Caller::open_within(const Budget& budget, const Source& source) {
    commands::InputStream stream =
        source.contents ? stream_of(source.name, *source.contents) : desk().open_file(source.name);
    stream.read_more = [budget, read_more = std::move(stream.read_more)](std::string& text) {
        const bool more = read_more(text);
        budget.check();
        return more;
    };
    return stream;
}

commands::Input Caller::read_within(const Budget& budget, const Source& source, std::size_t most_bytes) {
    const commands::InputStream stream = open_within(budget, source);
    commands::Input input{.name = stream.name, .text = {}};
    while (stream.read_more(input.text)) {
        if (input.text.size() > most_bytes) {
            throw InputError{fmt::format("{}: longer than the limit of {} MB", input.name, most_bytes / megabyte)};
        }
        budget.require_memory(input.text.size(), "reading the input");
    }
    return input;
}

commands::InputStream Caller::open(const Source& source) {
    return open_within(budget(), source);
}

commands::Input Caller::read(const Source& source, std::size_t most_bytes) {
    return read_within(budget(), source, most_bytes);
}

std::vector<commands::Input> Caller::read_all(std::span<const Source> sources) {
    std::vector<commands::Input> inputs(sources.size());
    std::ranges::transform(sources, inputs.begin(), [&](const Source& source) { return read(source); });
    return inputs;
}

commands::Input Caller::read_whatever_the_time(const Source& source, std::size_t most_bytes) {
    return read_within({.deadline = {}, .memory = budget().memory}, source, most_bytes);
}

void Caller::write(const std::string& name, AtomicFile::Durability durability, const Producer& produce) {
    if (names_standard_output(name)) return produce([&](std::string_view bytes) { print(bytes); });
    return desk().write_file(name, durability, produce);
}

void Caller::draw(const std::function<picture::Figure()>& figure) {
    draw_on([&](picture::Sheet& wanted) { wanted.add(figure); });
}

void Caller::draw_on(const std::function<void(picture::Sheet&)>& drawer) {
    try {
        if (sheet) drawer(*sheet);
    } catch (const picture::TooLarge& error) {
        if (!std::exchange(has_refused_a_figure_, true)) complain(ExitStatus::limit_reached, error.what());
    }
}

void Caller::perform(const std::function<void(Caller&)>& verb) {
    try {
        verb(*this);
    } catch (const std::runtime_error&) {
        if (sheet && !sheet->empty()) show_sheet();
        throw;
    }
    // A search that was stopped has handed in its best.
    if (stop_) status = ExitStatus::interrupted;
    if (!sheet) return;
    if (sheet->empty() && status != ExitStatus::answered) return;
    // An earlier picture must not pass for this answer's.
    if (sheet->empty()) sheet->title = "The answer has nothing to draw";
    show_sheet();
    if (sheet->left_out() > 0) {
        message(fmt::format("the picture is full, and leaves out {} figures", sheet->left_out()));
    }
}

void Caller::attempt(const std::function<void()>& part) {
    const auto fail = [&](ExitStatus failure, std::string_view cause) {
        // A signal also breaks off system calls, which then fail in ways of their own.
        stop_ ? complain(ExitStatus::interrupted, Interrupted{}.what()) : complain(failure, cause);
    };
    try {
        part();
    } catch (const InputError& error) {
        fail(ExitStatus::bad_input, error.what());
    } catch (const std::system_error& error) {
        fail(ExitStatus::bad_input, error.what());
    } catch (const LimitError& error) {
        fail(ExitStatus::limit_reached, error.what());
    } catch (const std::bad_alloc&) {
        fail(ExitStatus::limit_reached, "out of memory");
    } catch (const std::exception& error) {
        fail(ExitStatus::check_failed, error.what());
    }
}

}  // namespace unvex::verbs
