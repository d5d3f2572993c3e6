#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <unvex/core/text.hpp>

#include "bench.hpp"

namespace unvex::bench {

double geometric_mean(const std::vector<double>& ratios) {
    double sum = 0;
    for (const double ratio : ratios) sum += std::log(ratio);
    return std::exp(sum / static_cast<double>(ratios.size()));
}

void report(std::string_view work, double figure, std::string_view unit, std::optional<Target> target) {
    std::string verdict;
    if (target) {
        const bool upper = target->side == Target::Side::at_most;
        const bool met = upper ? figure <= target->value : figure >= target->value;
        verdict = fmt::format("{} {:g}: {}", upper ? "at most" : "at least", target->value, met ? "met" : "MISSED");
    }
    fmt::print("{:<72}{:>9.{}f} {:<6}{}\n", work, figure, figure < 10 ? 2 : 1, unit, verdict);
    static_cast<void>(std::fflush(stdout));
}

testing::Outcome run_unvex(const std::string& arguments, const std::filesystem::path& folder, std::string_view input) {
    std::vector<std::string> words{UNVEX_PROGRAM};
    for (const std::string_view word : fields_of(arguments, " ")) {
        if (!word.empty()) words.emplace_back(word);
    }
    testing::Outcome outcome = testing::run({.words = words, .folder = folder}, input);
    constexpr int points_given = 7;
    if (outcome.status != 0 && outcome.status != points_given) throw std::runtime_error{arguments + ": " + outcome.err};
    return outcome;
}

testing::Outcome median_run(std::size_t runs, const std::string& arguments, const std::filesystem::path& folder,
                            std::string_view input) {
    std::vector<testing::Outcome> outcomes(runs);
    std::ranges::generate(outcomes, [&] { return run_unvex(arguments, folder, input); });
    std::ranges::sort(outcomes, {}, &testing::Outcome::seconds);
    return outcomes[runs / 2];
}

}  // namespace unvex::bench

int main(int argc, char** argv) try {
    unvex::bench::Options options;
    options.seed = std::random_device{}();
    options.weights = UNVEX_PROJECT_FOLDER "/examples/weights.txt";
    std::vector<std::string> sections;
    const auto add_sections = [&](const auto&... lists) {
        (sections.insert(sections.end(), lists.begin(), lists.end()), ...);
    };
    add_sections(unvex::bench::pc_sections, unvex::bench::pc_players_sections, unvex::bench::slither_sections,
                 unvex::bench::stones_sections, unvex::bench::hex_sections, unvex::bench::elevator_sections,
                 unvex::bench::interfaces_sections);
    CLI::App program{"Times unvex as a user runs it, on random inputs, beside any peer that is given"};
    program.add_option("--seed", options.seed, "Repeat a run's inputs (default: new ones)");
    program.add_option("--queries", options.queries, "Random queries in each set (default 20)")
        ->check(CLI::PositiveNumber);
    program
        .add_option("--only", options.only, "The sections to run (default: all but hunt7, hunts, unseen and records)")
        ->check(CLI::IsMember(sections));
    program.add_option("--hydra", options.hydra, "A Hydra program, which needs 5 GB of memory")
        ->check(CLI::ExistingFile);
    program.add_option("--sfinder", options.sfinder, "A script that runs solution-finder")->check(CLI::ExistingFile);
    program.add_option("--tdzdd", options.tdzdd, "A program on TdZdd that prints the count of ROWS COLS CELLS")
        ->check(CLI::ExistingFile);
    program.add_option("--ggcount", options.ggcount, "GGCount's ggcount_single")->check(CLI::ExistingFile);
    program.add_option("--loopy", options.loopy, "Simon Tatham's Loopy, such as Debian's sgt-loopy")
        ->check(CLI::ExistingFile);
    program.add_option("--tunik", options.tunik,
                       "SteppingStonePuzzle on one thread: this name, followed by 5 to 8 ones");
    program.add_option("--zalenski", options.zalenski, "The scorer of zalenski/stepping")->check(CLI::ExistingFile);
    program.add_option("--pebbles", options.pebbles, "The prover of Acceleraizer/pebbles")->check(CLI::ExistingFile);
    program.add_option("--hunt-seconds", options.hunt_seconds, "For each of 8 to 12 ones (default 600)")
        ->check(CLI::PositiveNumber);
    program.add_option("--unagi", options.unagi, "Team Unagi's play_icfp2015")->check(CLI::ExistingFile);
    program
        .add_option("--maneatingape", options.maneatingape,
                    "A program that prints the seconds that this solver takes on FILE")
        ->check(CLI::ExistingFile);
    program
        .add_option("--pathfinding", options.pathfinding,
                    "A program on that crate, with the arguments of bench/search_main.cpp")
        ->check(CLI::ExistingFile);
    program.add_option("--play-seconds", options.play_seconds, "For each hex problem (default 60)")
        ->check(CLI::PositiveNumber);
    program.add_option("--weights", options.weights, "Weights for -w (default: examples/weights.txt)")
        ->check(CLI::ExistingFile);
    program.add_flag("--verbose", options.verbose, "Print the times of every query");
    CLI11_PARSE(program, argc, argv);
    // Relative, so that each run keeps its results in its own scratch folder.
    setenv("UNVEX_DATA", "data", 1);
    fmt::print("seed {}\n", options.seed);
    unvex::bench::run_pc(options);
    unvex::bench::run_pc_players(options);
    unvex::bench::run_slither(options);
    unvex::bench::run_stones(options);
    unvex::bench::run_hex(options);
    unvex::bench::run_elevator(options);
    unvex::bench::run_interfaces(options);
    return 0;
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "unvex-bench: %s\n", error.what()));
    return 1;
}
