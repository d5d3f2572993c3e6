#include <unvex/core/signals.hpp>

#include <csignal>
#include <string_view>

#include <unistd.h>

namespace unvex {
namespace {

std::atomic<bool>& stop_flag() {
    static constinit std::atomic<bool> flag = false;
    return flag;
}

void on_stop(int /*signal*/) {
    stop_flag() = true;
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
