#pragma once

// The best answers that searches have found, each stored once.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/store/database.hpp>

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
    Results(const std::filesystem::path& folder, const std::atomic<bool>* cancelled) : database_{folder, {cancelled}} {}

    // All or none. Of equal answers the first is kept, and a proof of it beside that.
    void add(std::span<const Result> results);

    // From the highest score down, then proved ones, then the oldest. Each answer once.
    [[nodiscard]] std::vector<Result> best(std::string_view puzzle, std::string_view problem, std::size_t most) const;

private:
    Database database_;
};

}  // namespace unvex::storage
