#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <unvex/core/random.hpp>

#include "support/process.hpp"

namespace unvex::bench {

struct Options {
    std::uint64_t seed = 0;
    unsigned queries = 20;
    std::vector<std::string> only;
    // The peers, where there are any.
    std::filesystem::path hydra;
    std::filesystem::path sfinder;
    std::filesystem::path tdzdd;
    std::filesystem::path ggcount;
    std::filesystem::path loopy;
    std::filesystem::path tunik;
    std::filesystem::path zalenski;
    std::filesystem::path pebbles;
    std::filesystem::path unagi;
    std::filesystem::path maneatingape;
    std::filesystem::path pathfinding;
    double hunt_seconds = 600;
    double play_seconds = 60;
    std::filesystem::path weights;
    bool verbose = false;

    [[nodiscard]] bool runs(std::string_view section) const {
        // Together these take over an hour.
        constexpr std::array<std::string_view, 4> long_sections{"hunt7", "hunts", "unseen", "records"};
        return only.empty() ? std::ranges::count(long_sections, section) == 0 : std::ranges::count(only, section) > 0;
    }
};

struct Target {
    enum class Side : bool { at_most, at_least };

    Side side;
    double value;
};

[[nodiscard]] inline Target at_most(double value) {
    return {Target::Side::at_most, value};
}

[[nodiscard]] inline Target at_least(double value) {
    return {Target::Side::at_least, value};
}

[[nodiscard]] double geometric_mean(const std::vector<double>& ratios);

// Prints one row of the table.
void report(std::string_view work, double figure, std::string_view unit, std::optional<Target> target = std::nullopt);

inline constexpr std::array pc_sections{"first", "low", "mixed", "batch", "small"};
void run_pc(const Options& options);

inline constexpr std::array pc_players_sections{"known", "setups", "empty"};
void run_pc_players(const Options& options);

inline constexpr std::array slither_sections{"check", "weak", "blank", "solve", "generate", "large", "design"};
void run_slither(const Options& options);

inline constexpr std::array stones_sections{"score", "prove", "hunt7", "hunts"};
void run_stones(const Options& options);

inline constexpr std::array hex_sections{"judge", "contest", "unseen", "records"};
void run_hex(const Options& options);

inline constexpr std::array elevator_sections{"real", "plans", "library"};
void run_elevator(const Options& options);

inline constexpr std::array interfaces_sections{"verbs", "clients", "browser"};
void run_interfaces(const Options& options);

// The fumen of distinct pieces that lie flat, as players build them, and that half of all queues can clear.
[[nodiscard]] std::string flat_setup(unsigned placed, Random& random, const std::filesystem::path& folder);

// Runs the program in a folder, which also takes its results. Throws unless it answers.
[[nodiscard]] testing::Outcome run_unvex(const std::string& arguments, const std::filesystem::path& folder,
                                         std::string_view input = "");

// The run of middle length.
[[nodiscard]] testing::Outcome median_run(std::size_t runs, const std::string& arguments,
                                          const std::filesystem::path& folder, std::string_view input = "");

}  // namespace unvex::bench
