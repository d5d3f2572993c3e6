#pragma once

// The results database: one SQLite file that several processes may write at once. A result is on the disk when add()
// returns, and is never changed or dropped.

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace unvex::storage {

struct Result {
    // Such as `stones`, and within it, what was asked: such as the number of ones.
    std::string puzzle;
    std::string problem;
    std::int64_t score = 0;
    // In a canonical form, so that an answer is stored once.
    std::string answer;
    bool proved = false;

    std::string command;
    std::string version;
    std::optional<std::uint64_t> seed;
    // From the start of the command.
    double seconds = 0;
    // In UTC. Set by add().
    std::string found_at{};
};

class Results {
public:
    // Makes the file and its folder if they are missing. All methods throw InputError if the file is no database of
    // ours or cannot be written, and LimitError if the disk is full.
    Results(const std::filesystem::path& folder, const std::atomic<bool>* cancelled);
    Results(const Results&) = delete;
    Results& operator=(const Results&) = delete;
    ~Results();

    // All or none. Of equal answers the first is kept, and a proof of it beside that.
    void add(std::span<const Result> results);

    // From the highest score down, then proved ones, then the oldest. Each answer once.
    [[nodiscard]] std::vector<Result> best(std::string_view puzzle, std::string_view problem, std::size_t most) const;

private:
    std::filesystem::path file_;
    const std::atomic<bool>* cancelled_;
    std::unique_ptr<SQLite::Database> database_;
};

}  // namespace unvex::storage
