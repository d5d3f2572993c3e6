#include <unvex/cli/console.hpp>

#include <cerrno>
#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

#include <unvex/core/files.hpp>

namespace unvex::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

// There is nowhere to report that standard error is broken.
void to_standard_error(std::string_view text) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

std::string short_number(double number) {
    if (number >= 1e6) return fmt::format("{:.1f}M", number / 1e6);
    if (number >= 1e3) return fmt::format("{:.1f}k", number / 1e3);
    return fmt::format("{:.1f}", number);
}

}  // namespace

Console::Console() : is_terminal_{isatty(STDERR_FILENO) != 0} {}

void Console::print(std::string_view text) {
    clear_bar();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        has_lost_reader_ = errno == EPIPE;
        throw_file_error("cannot write", "standard output");
    }
}

void Console::say(std::string_view text) {
    if (has_lost_reader_) return;
    clear_bar();
    to_standard_error(text);
    open_line_ += text;
    open_line_.erase(0, open_line_.rfind('\n') + 1);
}

void Console::message(std::string_view text) {
    if (has_lost_reader_) return;
    clear_bar();
    const bool interrupts = !open_line_.empty();
    to_standard_error(fmt::format("{}unvex: {}\n", interrupts ? "\n" : "", text));
    open_line_.clear();
}

void Console::show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
    if (!is_terminal_) return;
    const Clock::time_point now = Clock::now();
    if (stage != stage_) {
        stage_ = stage;
        stage_start_ = now;
    }
    if (done == total) return clear_bar();
    if (now - last_drawn_ < std::chrono::milliseconds{100} || now == stage_start_ || done == 0) return;
    last_drawn_ = now;

    constexpr std::uint64_t width = 20;
    const double rate = static_cast<double>(done) / seconds_between(stage_start_, now);
    to_standard_error(fmt::format("{}{} [{:<{}}] {:3}%  {}/s  {:.0f} s left", erase_line, stage,
                                  std::string(width * done / total, '#'), width, 100 * done / total, short_number(rate),
                                  static_cast<double>(total - done) / rate));
    bar_shown_ = true;
}

void Console::clear_bar() {
    if (!bar_shown_) return;
    to_standard_error(erase_line);
    to_standard_error(open_line_);
    bar_shown_ = false;
}

}  // namespace unvex::cli
