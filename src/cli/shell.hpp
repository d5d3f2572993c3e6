#pragma once

// What all verbs share: the common options, the folders, users' files and the exit status.

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <unvex/cli/console.hpp>
#include <unvex/commands/context.hpp>
#include <unvex/core/files.hpp>

namespace unvex::cli {

enum class ExitStatus : unsigned char {
    answered = 0,
    check_failed = 1,
    bad_input = 2,
    limit_reached = 3,
    interrupted = 130
};

[[nodiscard]] inline bool names_standard_output(std::string_view file) {
    return file == "-" || file == "/dev/stdout";
}

// The folder that a verb keeps files in. One that needs none must run where there is no home folder.
enum class Folder : unsigned char { none, cache, data, data_if_any };

struct CommonOptions {
    bool json = false;
    unsigned threads = available_cores();
    std::optional<double> seconds;
    std::optional<std::size_t> megabytes;
};

class Shell {
public:
    explicit Shell(const std::atomic<bool>& stop) : stop_{stop} {}

    Console console;
    CommonOptions options;
    ExitStatus status = ExitStatus::answered;

    // As it was typed, for the results database.
    std::string command;

    [[nodiscard]] commands::Context context(Folder folder);

    // A file, or standard input for `-`. Throws InputError if it cannot be opened or is too long.
    [[nodiscard]] commands::Input read(const std::string& name, std::size_t most_bytes = 64 * megabyte) const;
    [[nodiscard]] std::vector<commands::Input> read_all(std::span<const std::string> names) const;
    [[nodiscard]] commands::InputStream open(const std::string& name) const;

    // For a verb that must answer even if its time is up or it is stopped before it starts.
    [[nodiscard]] commands::Input read_whatever_the_time(const std::string& name, std::size_t most_bytes) const;

    // Gives `produce` a sink for standard output, or for a file that is replaced whole or not at all.
    void write(const std::string& name, AtomicFile::Durability durability,
               const std::function<void(const ByteSink&)>& produce);

    // Runs the program, and turns what it throws into a message and an exit status.
    [[nodiscard]] ExitStatus run(const std::function<void()>& program);

    [[nodiscard]] bool was_stopped() const { return stop_; }

private:
    [[nodiscard]] Budget budget() const;

    const std::atomic<bool>& stop_;
    Budget::Clock::time_point start_ = Budget::Clock::now();
};

}  // namespace unvex::cli
