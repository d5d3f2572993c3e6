#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <unvex/core/budget.hpp>

namespace unvex::cli {

// Standard output, standard error, and the progress bar that shares the terminal with them.
class Console {
public:
    Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { clear_bar(); }

    [[nodiscard]] bool is_terminal() const { return is_terminal_; }
    // Standard output was a pipe, and has been closed. That is no news to the user, so nothing more is said.
    [[nodiscard]] bool has_lost_reader() const { return has_lost_reader_; }

    // To standard output. Throws if it cannot be written.
    void print(std::string_view text);

    // To standard error, as it is.
    void say(std::string_view text);

    // A line on standard error, under the program's name.
    void message(std::string_view text);

    void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total);

private:
    void clear_bar();

    bool is_terminal_;
    bool has_lost_reader_ = false;
    bool bar_shown_ = false;
    // What has been said since the last newline. It is put back when the bar goes.
    std::string open_line_;
    std::string stage_;
    Clock::time_point stage_start_;
    Clock::time_point last_drawn_ = Clock::now();
};

}  // namespace unvex::cli
