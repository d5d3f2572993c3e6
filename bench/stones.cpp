// The targets for stepping stones. docs/performance.md has the method.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unvex/core/random.hpp>
#include <unvex/core/text.hpp>
#include <unvex/stones/published.hpp>
#include <unvex/stones/rules.hpp>

#include "bench.hpp"

namespace unvex::bench {
namespace {

using Json = nlohmann::json;
using testing::Outcome;

class StonesBench {
public:
    explicit StonesBench(const Options& options) : options_{options}, random_{options.seed} {}

    void scoring() {
        for (unsigned ones = 5; ones <= 8; ++ones) {
            const std::vector<std::string> lines = good_placements(ones);
            testing::write_file(folder_ / "batch", fmt::format("{}\n{}\n", lines.size(), fmt::join(lines, "\n")));
            const double ours = stones("score batch --threads 1", 3).seconds;
            report(fmt::format("score: {} good placements of {} ones", lines.size(), ones), ours * 1e3, "ms");
            if (!options_.tunik.empty()) {
                const Outcome peer =
                    testing::run({.words = {options_.tunik.string() + std::to_string(ones), "batch", "peer"},
                                  .folder = folder_.path()});
                report("  lead over SteppingStonePuzzle", peer.seconds / ours, "times", at_least(20));
            }
            if (!options_.zalenski.empty()) {
                const Outcome peer =
                    testing::run({.words = {options_.zalenski}},
                                 fmt::format("{} {}\n", ones, fmt::join(lines, fmt::format("\n{} ", ones))));
                report("  lead over zalenski/stepping", peer.seconds / ours, "times", at_least(5));
            }
        }
        std::string batch;
        for (unsigned line = 0; line < 1'000'000; ++line) {
            batch += fmt::format("0 0 {} {} 40 40\n", between(1, 9, random_), between(0, 9, random_));
        }
        testing::write_file(folder_ / "batch", batch);
        report("score: a million poor placements of 3 ones, on all cores", stones("score batch").seconds, "s");
    }

    void proving() {
        const double four = stones("prove 4 --threads 1", 3).seconds;
        report("prove 4", four * 1e3, "ms");
        if (!options_.pebbles.empty()) {
            report("  lead over pebbles",
                   testing::run({.words = {options_.pebbles, "4", "4"}, .folder = folder_.path()}).seconds / four,
                   "times", at_least(40));
        }
        const Outcome five = stones("prove 5 --json");
        report(fmt::format("prove 5, on all cores: {}", Json::parse(five.out)["score"].dump()), five.seconds, "s",
               at_most(120));
        for (const auto& [ones, shards] : {std::pair{6U, 4000U}, {7U, 200'000U}}) {
            std::vector<double> hours(3);
            for (double& estimate : hours) {
                estimate = Json::parse(
                    stones(fmt::format("prove {} --json --shard {}/{}", ones, between(1, shards, random_), shards))
                        .out)["estimated_core_hours"];
            }
            report(fmt::format("prove {}: the mean of three shards' estimates, {:.3g}", ones, fmt::join(hours, " ")),
                   (hours[0] + hours[1] + hours[2]) / 3, "core-h",
                   ones == 6 ? std::optional{at_most(20)} : std::nullopt);
        }
    }

    void hunt_seven() {
        unsigned records = 0;
        for (unsigned run = 0; run < 5; ++run) records += hunt(7, 55, 0) >= 71 ? 1U : 0U;
        report("hunt 7: runs of five that reach 71", records, "", at_least(4));
    }

    void hunt_more() {
        for (unsigned ones = 8; ones <= 12; ++ones) hunt(ones, options_.hunt_seconds, ones == 8 ? 0 : 3);
    }

private:
    [[nodiscard]] Outcome stones(const std::string& arguments, std::size_t runs = 1) const {
        return median_run(runs, "stones " + arguments, folder_.path());
    }

    // Those of a short hunt, in the middle of SteppingStonePuzzle's grid.
    std::vector<std::string> good_placements(unsigned ones) {
        static_cast<void>(stones(fmt::format("hunt {} --time 1 --seed {}", ones, random_())));
        const std::string records = stones(fmt::format("records {} --top 40 --json", ones)).out;
        std::vector<std::string> lines;
        for (const Line& record : lines_of(records)) {
            stones::Board board;
            const Json json = Json::parse(record.text);
            for (const Json& one : json["ones"]) board.ones.push_back({one[0], one[1]});
            const auto [least, greatest] = bounds_of(board);
            if (distance(least, greatest) > 20) continue;
            lines.emplace_back();
            for (const stones::Cell one : board.ones) {
                lines.back() += fmt::format("{} {} ", one.row + 10 - (least.row + greatest.row + 1) / 2,
                                            one.col + 10 - (least.col + greatest.col + 1) / 2);
            }
        }
        return lines;
    }

    // It stops at the target, which is this far below the record.
    double hunt(unsigned ones, double seconds, unsigned slack) {
        const unsigned target = stones::published_score(ones).value_or(0) - slack;
        std::filesystem::remove_all(folder_ / "data");
        static_cast<void>(
            stones(fmt::format("hunt {} --time {} --until {} --seed {}", ones, seconds, target, random_())));
        const Json best = Json::parse(stones(fmt::format("records {} --json", ones)).out);
        report(fmt::format("hunt {} for {:g} s: its best, found after {:.0f} s", ones, seconds,
                           best["seconds"].get<double>()),
               best["score"], "", at_least(target));
        return best["score"];
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
};

}  // namespace

void run_stones(const Options& options) {
    StonesBench bench{options};
    if (options.runs("score")) bench.scoring();
    if (options.runs("prove")) bench.proving();
    if (options.runs("hunt7")) bench.hunt_seven();
    if (options.runs("hunts")) bench.hunt_more();
}

}  // namespace unvex::bench
