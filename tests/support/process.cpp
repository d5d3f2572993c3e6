#include "support/process.hpp"

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace unvex::testing {
namespace fs = std::filesystem;

namespace {

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error{errno, std::generic_category(), "pipe"};
    return ends;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_for(const Command& command) {
    std::vector<std::string> variables;
    if (!command.cache.empty()) variables.push_back("UNVEX_CACHE=" + command.cache.string());
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
        if (command.cache.empty() || !std::string_view{*variable}.starts_with("UNVEX_CACHE=")) {
            variables.emplace_back(*variable);
        }
    }
    return variables;
}

void close_once(int& descriptor) {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

double seconds_of(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string contents_of(const fs::path& file) {
    const std::ifstream stream{file, std::ios::binary};
    if (!stream) throw std::runtime_error{"cannot read " + file.string()};
    std::ostringstream contents;
    contents << stream.rdbuf();
    return std::move(contents).str();
}

void write_file(const fs::path& file, std::string_view contents) {
    if (!(std::ofstream{file, std::ios::binary} << contents << std::flush)) {
        throw std::runtime_error{"cannot write " + file.string()};
    }
}

Process::Process(const Command& command) : start_{now()} {
    // A program may end before it has read its input.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    const auto in = make_pipe();
    const auto out = make_pipe();
    const auto err = make_pipe();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err[1], STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    std::vector<std::string> words = command.words;
    std::vector<std::string> variables = environment_for(command);
    const int error = posix_spawnp(&pid_, words.front().c_str(), &actions, nullptr, pointers_to(words).data(),
                                   pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    for (const int theirs : {in[0], out[1], err[1]}) close(theirs);
    in_ = in[1];
    out_ = out[0];
    err_ = err[0];
    if (error != 0) throw std::system_error{error, std::generic_category(), "cannot run " + words.front()};
}

Process::~Process() {
    for (int* descriptor : {&in_, &out_, &err_}) close_once(*descriptor);
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void Process::send(std::string_view input) const {
    [[maybe_unused]] const ssize_t written = write(in_, input.data(), input.size());
}

void Process::signal(int number) const {
    kill(pid_, number);
}

bool Process::read_some(double seconds) {
    std::array<pollfd, 2> streams{{{out_, POLLIN, 0}, {err_, POLLIN, 0}}};
    if ((out_ < 0 && err_ < 0) || seconds <= 0 ||
        poll(streams.data(), streams.size(), static_cast<int>(seconds * 1000)) <= 0) {
        return false;
    }
    const auto take = [](const pollfd& stream, int& descriptor, std::string& text) {
        if (stream.revents == 0) return;
        std::array<char, 65536> buffer;
        const ssize_t count = read(descriptor, buffer.data(), buffer.size());
        if (count <= 0) return close_once(descriptor);
        text.append(buffer.data(), static_cast<std::size_t>(count));
    };
    take(streams[0], out_, outcome_.out);
    take(streams[1], err_, outcome_.err);
    return true;
}

std::string Process::await(std::string_view mark, double seconds) {
    const double deadline = now() + seconds;
    const std::size_t seen = outcome_.err.size();
    while (outcome_.err.find(mark, seen) == std::string::npos) {
        if (!read_some(deadline - now())) return "";
    }
    return outcome_.err.substr(seen);
}

void Process::await_work(double cpu_seconds) const {
    clockid_t clock{};
    if (clock_getcpuclockid(pid_, &clock) != 0) return;
    timespec used{};
    for (const double start = now(); now() - start < 60 && clock_gettime(clock, &used) == 0;) {
        if (static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec) >= cpu_seconds) return;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
}

Outcome Process::finish() {
    close_once(in_);
    while (read_some(3600)) {}
    int status = 0;
    rusage usage{};
    wait4(std::exchange(pid_, 0), &status, 0, &usage);
    outcome_.seconds = now() - start_;
    outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome_.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    outcome_.peak_megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
    return outcome_;
}

Outcome run(const Command& command, std::string_view input) {
    Process process{command};
    process.send(input);
    return process.finish();
}

}  // namespace unvex::testing
