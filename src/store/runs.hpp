#pragma once

// Whole runs of a command, with all that it takes to trace a change in their scores.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/store/database.hpp>

namespace unvex::storage {

struct RunProblem {
    // What users call it, and a hash of its contents.
    std::string name;
    std::string fingerprint;
    std::int64_t score = 0;
};

struct Run {
    std::string command;
    std::string version;
    // Empty if the program was not built in a git checkout.
    std::string commit;
    // A patch of what was not committed.
    std::string changes;
    // What the command does not show, a line each: such as the contents of its files.
    std::string settings;
    std::uint64_t seed = 0;
    double seconds = 0;
    std::vector<RunProblem> problems{};

    // Set by add(). The time is in UTC.
    std::int64_t id = 0;
    std::string ended_at{};
};

class Runs {
public:
    Runs(const std::filesystem::path& folder, std::string puzzle, Database::Patience patience)
        : database_{folder, patience}, puzzle_{std::move(puzzle)} {}

    // With the answer to each of its problems. All or none.
    void add(const Run& run, std::span<const std::string> answers);

    // The oldest first.
    [[nodiscard]] std::vector<Run> latest(std::size_t most) const;
    [[nodiscard]] std::optional<Run> find(std::int64_t id) const;

    // For the problems whose fingerprints start like this, the oldest first.
    void for_each_answer(std::string_view fingerprint, const std::function<void(std::string_view)>& visit) const;

private:
    [[nodiscard]] std::vector<Run> select(std::int64_t last_id, std::size_t most) const;

    Database database_;
    std::string puzzle_;
};

}  // namespace unvex::storage
