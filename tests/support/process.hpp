#pragma once

// Runs programs as a user would, for the end-to-end tests and the benchmarks.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include <unvex/core/temporary_folder.hpp>

namespace unvex::testing {

[[nodiscard]] std::string contents_of(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view contents);

struct Command {
    std::vector<std::string> words;
    std::filesystem::path folder = ".";
    // UNVEX_CACHE, unless empty.
    std::filesystem::path cache{};
};

struct Outcome {
    // The exit status, or 128 plus the signal that killed it.
    int status = 0;
    std::string out;
    std::string err;
    double seconds = 0;
    double cpu_seconds = 0;
    double peak_megabytes = 0;
};

class Process {
public:
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void send(std::string_view input) const;
    void signal(int number) const;

    // Reads standard error until it has gained `mark`, and returns what it gained. Empty if it ends or takes too long.
    [[nodiscard]] std::string await(std::string_view mark, double seconds = 600);

    // Waits until it has had this much processor time, which a busy machine cannot cut short, or for a minute.
    void await_work(double cpu_seconds) const;

    // Closes standard input and waits for the end.
    [[nodiscard]] Outcome finish();

private:
    bool read_some(double seconds);

    pid_t pid_ = 0;
    int in_ = -1;
    int out_ = -1;
    int err_ = -1;
    double start_;
    Outcome outcome_;
};

[[nodiscard]] Outcome run(const Command& command, std::string_view input = "");

// A steady clock, in seconds.
[[nodiscard]] double now();

}  // namespace unvex::testing
