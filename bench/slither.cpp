// The targets for Slitherlink. docs/performance.md has the method.

#include <cmath>

#include <fmt/format.h>

#include <unvex/slither/formats/formats.hpp>
#include <unvex/slither/formats/one_line.hpp>
#include <unvex/slither/p145/judge.hpp>

#include "baselines/lazy_cuts.hpp"
#include "baselines/plug_dp.hpp"
#include "bench.hpp"
#include "support/process.hpp"
#include "support/slither_samples.hpp"

namespace unvex::bench {
namespace {

namespace fs = std::filesystem;
namespace p145 = slither::p145;
using slither::Puzzle;
using testing::Outcome;

constexpr double adversary_seconds = 60;

template <typename Work>
double seconds_for(const Work& work) {
    const double start = testing::now();
    static_cast<void>(work());
    return testing::now() - start;
}

std::vector<Puzzle> puzzles_in(std::string_view text) {
    std::vector<Puzzle> puzzles;
    slither::read_entries(text, std::nullopt,
                          {.entry = [&](slither::Entry entry) { puzzles.push_back(std::move(entry.puzzle)); },
                           .error = [](const InputError& error) { throw error; },
                           .title = [](const Line&) {}});
    return puzzles;
}

std::string list_of(std::span<const Puzzle> puzzles) {
    std::string text;
    for (const Puzzle& puzzle : puzzles) text += slither::list_line_of({.name = {}, .puzzle = puzzle}) + "\n";
    return text;
}

double clue_percentage(std::string_view text) {
    double clues = 0;
    double cells = 0;
    for (const Puzzle& puzzle : puzzles_in(text)) {
        clues += puzzle.clue_count();
        cells += puzzle.size.cells();
    }
    return 100 * clues / cells;
}

class SlitherBench {
public:
    explicit SlitherBench(const Options& options) : options_{options}, random_{options.seed} {
        testing::write_file(folder_ / "mode", "0\n");
    }

    void check145() {
        // The plug DP is slowest on twos, so a short climb starts from the board that has nothing else.
        std::vector<std::pair<double, Puzzle>> tried;
        for (Puzzle board = filled("2"); tried.size() < options_.queries; board = mutated(tried.front().second)) {
            tried.emplace_back(seconds_for([&] { return baselines::count_with_plug_dp(board); }), board);
            std::ranges::sort(tried, std::ranges::greater{}, [](const auto& one) { return one.first; });
        }
        double least_ratio = INFINITY;
        double slowest = 0;
        for (const auto& [seconds, board] : std::span{tried}.first(std::min<std::size_t>(5, tried.size()))) {
            const double ours = judged(board).seconds;
            slowest = std::max(slowest, ours);
            least_ratio = std::min(least_ratio, seconds / ours);
        }
        report("check145: the plug DP's worst board, for it", tried.front().first * 1e3, "ms");
        report("check145: its five worst boards, our slowest process", slowest * 1e3, "ms");
        report("check145: its five worst boards, the least lead", least_ratio, "times", at_least(200));

        const Puzzle board = slowest_for_us();
        const Outcome worst = judged(board);
        if (options_.verbose) fmt::print("{}{}", p145::output_of(board), worst.err);
        report("check145: our worst board, a whole process", worst.seconds * 1e3, "ms");
        report("check145: our worst board, lead over the plug DP's worst", tried.front().first / worst.seconds, "times",
               at_least(20));
        report("check145: our worst board, peak memory", checker_megabytes(), "MB", at_most(64));
    }

    void weak_counts() {
        std::vector<Puzzle> boards{filled("2")};
        while (boards.size() < options_.queries) {
            const double share = 0.05 + 0.2 * fraction(random_);
            boards.push_back(boards.size() % 2 == 0
                                 ? testing::clued_from_loop(p145::size, share, random_)
                                 : testing::clued_at_random(p145::size, share, "1122222223", random_));
        }
        double ours = 0;
        double theirs = 0;
        double least_ratio = INFINITY;
        for (const Puzzle& board : boards) {
            const Outcome own = median_of(3, "count - --threads 1", list_of({&board, 1}));
            ours += own.seconds;
            if (options_.tdzdd.empty()) continue;
            const Outcome peer = testing::run({.words = {options_.tdzdd, "12", "12", slither::letters_of(board)}});
            require_same_count(own, peer);
            theirs += peer.seconds;
            least_ratio = std::min(least_ratio, peer.seconds / own.seconds);
        }
        report("count: weakly clued 12x12, mean", ours * 1e3 / options_.queries, "ms");
        if (options_.tdzdd.empty()) return;
        report("count: the same for TdZdd", theirs * 1e3 / options_.queries, "ms");
        report("count: lead over TdZdd", theirs / ours, "times", at_least(20));
        report("count: the least lead on one board", least_ratio, "times", at_least(10));
    }

    void blank_counts() {
        for (unsigned side = 13; side <= 17; ++side) {
            const std::string board = slither::url_of(Puzzle::blank({side, side}));
            const Outcome own = median_of(3, "count - --threads 1", board);
            report(fmt::format("count: blank {0}x{0}", side), own.seconds * 1e3, "ms");
            report("  on all cores", median_of(3, "count -", board).seconds * 1e3, "ms");
            report("  peak memory", own.peak_megabytes, "MB");
            if (options_.ggcount.empty()) continue;
            const Outcome peer = testing::run({.words = {options_.ggcount, "-c", std::to_string(side)}});
            require_same_count(own, peer);
            report("  GGCount", peer.seconds * 1e3, "ms");
            report("  GGCount's peak memory", peer.peak_megabytes, "MB");
            report("  lead over GGCount", peer.seconds / own.seconds, "times", at_least(2));
        }
    }

    void solving() {
        if (const fs::path file = fs::path{UNVEX_PROJECT_FOLDER} / "../shared/slither/puzzles.tsv"; fs::exists(file)) {
            solve_beside_cadical("the published puzzles", testing::contents_of(file));
        }
        for (const unsigned side : {10U, 20U, 40U}) {
            solve_beside_cadical(fmt::format("our hard {0}x{0}", side), generated(side, options_.queries, "").out);
        }
        for (const unsigned side : {20U, 40U}) {
            const std::string hard = generated(side, side == 20 ? options_.queries : 4, "").out;
            solve_beside_cadical(fmt::format("minimized {0}x{0}", side), unvex("minimize -", hard).out);
        }
        if (!options_.loopy.empty()) solve_beside_cadical("Loopy's hard 30x30", loopy(30, 5).out);
    }

    void generating() {
        const Outcome own = generated(20, options_.queries, "--threads 1");
        report("generate: hard 20x20", own.seconds * 1e3 / options_.queries, "ms");
        if (options_.loopy.empty()) return report("generate: cells with a clue", clue_percentage(own.out), "%");
        const Outcome peer = loopy(20, options_.queries);
        report("generate: the same for Loopy", peer.seconds * 1e3 / options_.queries, "ms");
        report("generate: lead over Loopy", peer.seconds / own.seconds, "times", at_least(2));
        report("generate: cells with a clue", clue_percentage(own.out), "%", at_most(clue_percentage(peer.out)));
    }

    void large_boards() {
        for (const double share : {0.05, 0.2, 0.4, 0.6}) {
            const Puzzle board = testing::clued_from_loop({100, 100}, share, random_);
            report(fmt::format("100x100: solve, with {:.0f}% of a loop's clues", 100 * share),
                   unvex("solve -", list_of({&board, 1})).seconds * 1e3, "ms");
        }
    }

    void designing() {
        for (const unsigned mode : {0U, 1U}) {
            std::vector<double> ones;
            for (unsigned run = 0; run < std::max(1U, options_.queries / 4); ++run) {
                const Outcome own = unvex(fmt::format("design145 --mode {} --time 10 --seed {}", mode, random_()));
                ones.push_back(static_cast<double>(std::ranges::count(own.out, '1')));
            }
            report(fmt::format("design145: mode {}, 10 s, the fewest ones of {}", mode, fmt::join(ones, " ")),
                   std::ranges::min(ones), "", at_least(mode == 0 ? 46 : 42));
        }
    }

private:
    [[nodiscard]] Outcome unvex(const std::string& arguments, std::string_view input = "") const {
        return median_of(1, arguments, input);
    }

    [[nodiscard]] Outcome median_of(std::size_t runs, const std::string& arguments, std::string_view input = "") const {
        return median_run(runs, "slither " + arguments, folder_.path(), input);
    }

    // A child inherits the peak of this process, which the plug DP has raised, so a small one has to start it.
    [[nodiscard]] double checker_megabytes() const {
        const std::string err = testing::run({.words = {"time", "--format=%M", UNVEX_PROGRAM, "slither", "check145",
                                                        "mode", "board", "mode"},
                                              .folder = folder_.path()})
                                    .err;
        return std::stod(err.substr(err.rfind('\n', err.size() - 2) + 1)) / 1e3;
    }

    [[nodiscard]] Outcome judged(const Puzzle& board) const {
        testing::write_file(folder_ / "board", p145::output_of(board));
        return median_of(9, "check145 mode board mode");
    }

    static void require_same_count(const Outcome& own, const Outcome& peer) {
        const std::vector<Line> lines = lines_of(peer.out);
        if (lines.empty() || own.out.find(fmt::format(": {} ", lines.back().text)) == std::string::npos) {
            throw std::runtime_error{"the counts differ: " + own.out + peer.out};
        }
    }

    Puzzle filled(std::string_view digits) {
        Puzzle board = testing::clued_at_random(p145::size, 1, digits, random_);
        for (unsigned cell = 0; cell < p145::size.cells(); ++cell) {
            if (p145::shape[cell] == ' ') board.clues[cell] = slither::no_clue;
        }
        return board;
    }

    Puzzle mutated(Puzzle board) {
        for (unsigned change = between(1, 3, random_); change > 0; --change) {
            board.clues[p145::clue_cells[random_() % p145::clue_count]] =
                static_cast<slither::Clue>(between(0, 3, random_));
        }
        return board;
    }

    // Hill climbing on the checker's time, from several kinds of start.
    Puzzle slowest_for_us() {
        constexpr std::array starts{"2", "12", "1", "1113", "2223", "1123", "0112233", "23"};
        const Budget budget{.threads = 1, .deadline = {}};
        const auto time_of = [&](const Puzzle& board) {
            return seconds_for([&] { return p145::score(board, p145::Scoring::linear, budget); });
        };
        std::pair<double, Puzzle> worst;
        for (const char* digits : starts) {
            std::pair<double, Puzzle> current{0, filled(digits)};
            for (const double end = testing::now() + adversary_seconds / starts.size(); testing::now() < end;) {
                Puzzle next = mutated(current.second);
                // A slow run is timed again, in case the machine was the cause.
                double seconds = time_of(next);
                if (seconds > 0.95 * current.first) seconds = std::min(seconds, time_of(next));
                if (seconds > 0.95 * current.first) current = {seconds, std::move(next)};
                if (current.first > worst.first) worst = current;
            }
        }
        return worst.second;
    }

    Outcome generated(unsigned side, unsigned count, std::string_view options) {
        return unvex(fmt::format("generate --size {} --difficulty hard --count {} --seed {} {}", side, count, random_(),
                                 options));
    }

    Outcome loopy(unsigned side, unsigned count) {
        return testing::run({.words = {options_.loopy, "--generate", std::to_string(count),
                                       fmt::format("{0}x{0}t0dh#{1}", side, random_())}});
    }

    void solve_beside_cadical(const std::string& name, std::string_view text) const {
        testing::write_file(folder_ / "puzzles", text);
        const Outcome own = median_of(3, "solve puzzles --json --threads 1");
        const std::vector<Puzzle> puzzles = puzzles_in(text);
        bool agree = false;
        const double theirs = seconds_for([&] {
            return agree = std::ranges::all_of(
                       puzzles, [](const Puzzle& puzzle) { return baselines::count_with_lazy_cuts(puzzle, 2) == 1; });
        });
        if (!agree || own.out.find(R"("verdict":"multiple")") != std::string::npos ||
            own.out.find(R"("verdict":"none")") != std::string::npos) {
            throw std::runtime_error{"a puzzle is not unique among " + name};
        }
        report(fmt::format("solve: {} ({}), in all", name, puzzles.size()), own.seconds * 1e3, "ms");
        report("  CaDiCaL with lazy cuts", theirs * 1e3, "ms");
        report("  lead", theirs / own.seconds, "times", at_least(5));
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
};

}  // namespace

void run_slither(const Options& options) {
    SlitherBench bench{options};
    // First, while this process is small: a child's peak memory starts at its parent's.
    if (options.runs("blank")) bench.blank_counts();
    if (options.runs("check")) bench.check145();
    if (options.runs("weak")) bench.weak_counts();
    if (options.runs("solve")) bench.solving();
    if (options.runs("generate")) bench.generating();
    if (options.runs("large")) bench.large_boards();
    if (options.runs("design")) bench.designing();
}

}  // namespace unvex::bench
