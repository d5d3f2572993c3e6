#include <fmt/format.h>

#include <unvex/core/random.hpp>
#include <unvex/elevator/formats.hpp>
#include <unvex/elevator/solve.hpp>

#include "../examples/sliding-tiles/tiles.hpp"
#include "bench.hpp"

namespace unvex::bench {
namespace {

using namespace elevator;

class ElevatorBench {
public:
    explicit ElevatorBench(const Options& options) : options_{options}, random_{options.seed} {}

    // The shapes that players received.
    void real_inputs() {
        for (const char* shape : {"11x1 23x4", "11x1 12x2 33x2", "11x3 12x2", "11x2 22x2 23x1"}) {
            const std::string text = sentences_of(shape);
            testing::write_file(folder_ / "input.txt", text);
            const double seconds = seconds_in_process(text);
            report(fmt::format("{}: read and answer both parts, in process", shape), 1e6 * seconds, "us");
            if (!options_.maneatingape.empty()) {
                const double theirs = std::stod(testing::run({{options_.maneatingape, folder_ / "input.txt"}}).out);
                report(fmt::format("  times faster than maneatingape's {:.2f} us", 1e6 * theirs), theirs / seconds, "x",
                       at_least(2));
            }
            report("  the whole command", 1e3 * median_run(41, "elevator solve input.txt", folder_.path()).seconds,
                   "ms", at_most(4));
        }
    }

    void large_plans() {
        for (const unsigned tens : {1000U, 10'000U}) {
            testing::write_file(folder_ / "large.txt", sentences_of(fmt::format("11x{} 12x{} 13x{} 14x{}", tens,
                                                                                4 * tens, 3 * tens, 2 * tens)));
            for (const char* form : {"", " --json"}) {
                report(fmt::format("{} pairs, both parts with checked plans{}", 10 * tens, form),
                       median_run(3, fmt::format("elevator solve large.txt --plan{}", form), folder_.path()).seconds,
                       "s", at_most(tens / 1e4));
            }
        }
    }

    void library() {
        const unsigned some = between(8, 14, random_);
        const std::string pairs = fmt::format("11x{} 12x{} 13x6 14x{}", some, 20 - some, 4);
        for (const char* method : {"bfs", "bidirectional", "astar"}) compare(method, "pairs", {pairs});
        compare("bfs", "tiles", {scrambled(20, 20)});
        compare("bidirectional", "tiles", {scrambled(44, 34)});
        std::vector<std::string> boards(6);
        std::ranges::generate(boards, [&] { return scrambled(70, 36); });
        for (const char* method : {"astar", "idastar"}) compare(method, "tiles", boards);
    }

private:
    std::string sentences_of(std::string_view pairs) {
        std::array<std::vector<std::string>, usual_floors + 1> items;
        for (const Element& element : read_pairs(pairs, usual_floors)) {
            std::string name(between(4, 6, random_), ' ');
            std::ranges::generate(name, [&] { return static_cast<char>(between('a', 'p', random_)); });
            for (const char digit : element.name.substr(1)) name += static_cast<char>(digit - '0' + 'q');
            items[element.generator].push_back(fmt::format("a {}ium generator", name));
            items[element.chip].push_back(fmt::format("a {}ium-compatible microchip", name));
        }
        std::string text;
        for (std::size_t floor = 1; const char* ordinal : {"first", "second", "third", "fourth"}) {
            std::vector<std::string>& list = items[floor++];
            if (list.size() > 1) list.back().insert(0, "and ");
            if (list.empty()) list = {"nothing relevant"};
            text += fmt::format("The {} floor contains {}.\n", ordinal, fmt::join(list, ", "));
        }
        return text;
    }

    static double seconds_in_process(const std::string& text) {
        const Budget budget;
        const double start = testing::now();
        constexpr unsigned rounds = 100'000;
        for (unsigned round = 0; round < rounds; ++round) {
            const Puzzle puzzle{read_elements(text, usual_floors)};
            for (const Part part : {Part::one, Part::two}) {
                if (solve(puzzle, part, Detail::steps, budget).steps == 0) {
                    throw std::runtime_error{"no answer for " + text};
                }
            }
        }
        return (testing::now() - start) / rounds;
    }

    // By a walk of this many moves that ends this far from the goal by the bound.
    std::string scrambled(unsigned moves, unsigned bound) {
        std::vector<Board> walk{Tiles::goal};
        while (Tiles::bound(walk.back()) != bound) {
            for (walk.resize(1); walk.size() <= moves;) {
                std::vector<Board> next;
                Tiles::for_each_next(walk.back(), [&](Board board) { next.push_back(board); });
                if (walk.size() > 1) std::erase(next, walk[walk.size() - 2]);
                walk.push_back(next[random_() % next.size()]);
            }
        }
        const std::string digits = fmt::format("{:016x}", walk.back());
        return {digits.rbegin(), digits.rend()};
    }

    void compare(const char* method, const char* space, const std::vector<std::string>& starts) {
        testing::Outcome ours;
        testing::Outcome theirs;
        const auto add_run = [&](testing::Outcome& all, const std::string& program, const std::string& start) {
            const testing::Outcome one = testing::run({{"time", "-f", "%M", program, method, space, start}});
            all.out += one.out;
            all.seconds += one.seconds;
            all.peak_megabytes = std::max(all.peak_megabytes, std::stod(one.err) / 1024);
        };
        for (const std::string& start : starts) {
            add_run(ours, UNVEX_BENCH_SEARCH, start);
            if (!options_.pathfinding.empty()) add_run(theirs, options_.pathfinding, start);
        }
        report(fmt::format("{} on {} {}: {:.0f} MB", method, space, starts.size() > 1 ? "(6 boards)" : starts[0],
                           ours.peak_megabytes),
               ours.seconds, "s");
        if (options_.pathfinding.empty()) return;
        if (ours.out != theirs.out) throw std::runtime_error{"pathfinding has another optimum"};
        report("  times faster than pathfinding", theirs.seconds / ours.seconds, "x", at_least(3));
        report(fmt::format("  share of its {:.0f} MB", theirs.peak_megabytes),
               ours.peak_megabytes / theirs.peak_megabytes, "", at_most(0.5));
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
};

}  // namespace

void run_elevator(const Options& options) {
    ElevatorBench bench{options};
    if (options.runs("real")) bench.real_inputs();
    if (options.runs("plans")) bench.large_plans();
    if (options.runs("library")) bench.library();
}

}  // namespace unvex::bench
