#include <unvex/core/signals.hpp>

#include <cerrno>
#include <csignal>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

namespace unvex {
namespace {

std::atomic<bool>& stop_flag() {
    static constinit std::atomic<bool> flag = false;
    return flag;
}

void on_stop(int /*signal*/) {
    const int saved_errno = errno;
    stop_flag() = true;
    // A read that has not begun yet would miss the signal and block, so standard input ends here.
    if (const int nothing = open("/dev/null", O_RDONLY); nothing >= 0) dup2(nothing, STDIN_FILENO);
    errno = saved_errno;
}

void on_lost_page(int /*signal*/) {
    constexpr std::string_view message = "unvex: a file was cut short or became unreadable while in use; run again\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(1);
}

void set_handler(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    sigaction(signal, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& handle_signals() {
    set_handler(SIGINT, on_stop);
    set_handler(SIGTERM, on_stop);
    set_handler(SIGBUS, on_lost_page);
    set_handler(SIGXFSZ, SIG_IGN);
    return stop_flag();
}

}  // namespace unvex
