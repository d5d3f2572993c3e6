#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/core/errors.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/core/text.hpp>

namespace unvex::commands {

// What produced a stored result.
struct Origin {
    std::string command;
    std::string version;
    Clock::time_point start = Clock::now();
    // Of the program's sources, where they are known: the commit, and a patch of what was not committed.
    std::string_view commit{};
    std::string_view changes{};
};

// What every verb is given besides its request.
struct Context {
    Budget budget;
    // Where derived tables live.
    std::filesystem::path cache;
    // Where the results database lives.
    std::filesystem::path data{};
    Origin origin{};
    Progress progress = ignore_progress;
    // Told what a user would want to know that is no result, such as why the answer will take long.
    std::function<void(std::string_view)> notify = [](std::string_view) {};
    // Other jobs run in this process, so its memory is not this job's.
    bool shares_process = false;
};

// The contents of a user's file, and what to call it in messages.
struct Input {
    std::string name;
    std::string text;
};

// The same for a file that may be too long to hold.
struct InputStream {
    std::string name;
    // Appends the next part, or returns false at the end.
    std::function<bool(std::string&)> read_more;
};

// `name:line: cause`
[[nodiscard]] inline std::string located(std::string_view name, std::size_t line, std::string_view cause) {
    return std::string{name} + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + std::string{cause};
}

inline void note_title(std::string_view name, const Line& line, const Context& context) {
    context.notify(located(name, line.number, "took " + in_quotes(line.text) + " for a title"));
}

[[nodiscard]] inline const char* status_of(bool is_proved) {
    return is_proved ? "proved" : "best-found";
}

// Calls read(), and adds the name to any InputError.
template <typename Read>
auto read_named(std::string_view name, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError{located(name, error.line(), error.what())};
    }
}

}  // namespace unvex::commands
