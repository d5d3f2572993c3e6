#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>
#include <unvex/core/errors.hpp>
#include <unvex/core/progress.hpp>

namespace unvex::commands {

// What every verb is given besides its request.
struct Context {
    Budget budget;
    // Where derived tables live.
    std::filesystem::path cache;
    Progress progress = ignore_progress;
    // Told what a user would want to know that is no result, such as why the answer will take long.
    std::function<void(std::string_view)> notify = [](std::string_view) {};
};

// The contents of a user's file, and what to call it in messages.
struct Input {
    std::string name;
    std::string text;
};

// `name:line: cause`
[[nodiscard]] inline std::string located(std::string_view name, std::size_t line, std::string_view cause) {
    return std::string{name} + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + std::string{cause};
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
