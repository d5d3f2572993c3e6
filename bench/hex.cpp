#include <map>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/hex/check.hpp>
#include <unvex/hex/formats.hpp>

#include "bench.hpp"
#include "support/hex_samples.hpp"

namespace unvex::bench {
namespace {

namespace fs = std::filesystem;

constexpr int qualifier_problems = 25;

fs::path hex_data() {
    return UNVEX_PROJECT_FOLDER "/../shared/hex";
}

class HexBench {
public:
    explicit HexBench(const Options& options) : options_{options}, random_{options.seed} {
        const std::string phrases = testing::contents_of(data_ / "phrases.txt");
        for (const Line& line : lines_of(phrases)) {
            phrase_flags_.insert(phrase_flags_.end(), {"-p", std::string{line.text}});
        }
        const std::string table = testing::contents_of(data_ / "best_scores.tsv");
        for (const Line& line : lines_of(table)) {
            const auto fields = fields_of(line.text, "\t");
            if (const auto id = number_in(fields[0])) {
                best_known_[*id] = static_cast<double>(number_in(fields[1]).value_or(1));
            }
        }
    }

    void records() {
        std::vector<double> ratios;
        for (const auto& [id, best] : best_known_) {
            const double score =
                score_of(file_of(id), play({UNVEX_PROGRAM, "hex", "play"}, {file_of(id)}, options_.play_seconds).out);
            report(fmt::format("problem {}: {:.0f}, over the best known {:.0f}", id, score, best), score / best, "x",
                   at_least(1 + 1 / best));
            if (id < qualifier_problems) ratios.push_back(score / best);
        }
        report("problems 0 to 24: geometric mean", geometric_mean(ratios), "x", at_least(1.1));
    }

    void all_at_once() {
        std::vector<fs::path> files(qualifier_problems);
        for (unsigned id = 0; id < qualifier_problems; ++id) files[id] = file_of(id);
        const testing::Outcome outcome = play({UNVEX_PROGRAM, "hex", "play", "-m", "256"}, files, 10, 1);
        report("25 problems in one call: time", outcome.seconds, "s", at_most(10));
        report("25 problems in one call: cores", outcome.cpu_seconds / outcome.seconds, "", at_most(1));
        report("25 problems in one call: memory", outcome.peak_megabytes, "MB", at_most(256));
        std::vector<double> ratios;
        ratios.reserve(files.size());
        for (const fs::path& file : files) ratios.push_back(score_of(file, outcome.out) / best_known_[ratios.size()]);
        report("25 problems in one call: over the best known", geometric_mean(ratios), "x");
    }

    void unseen() {
        std::vector<double> ratios;
        for (unsigned count = 0; count < options_.queries; ++count) {
            const hex::Problem problem = testing::contest_like_problem(random_);
            const fs::path file = folder_ / "unseen.json";
            testing::write_file(file, hex::written(problem));
            const double ours =
                score_of(file, play({UNVEX_PROGRAM, "hex", "play"}, {file}, options_.play_seconds / 2).out);
            const double theirs = score_of(file, play({options_.unagi}, {file}, options_.play_seconds).out);
            report(fmt::format("{}x{}, {} units, {} seeds: {:.0f}, over Unagi's {:.0f}", problem.width, problem.height,
                               problem.source_length, problem.seeds.size(), ours, theirs),
                   ours / std::max(theirs, 1.0), "x", at_least(1));
            if (theirs > 0) ratios.push_back(ours / theirs);
        }
        report("unseen problems that Unagi answers: geometric mean", geometric_mean(ratios), "x", at_least(1.1));
    }

    void judge() {
        const std::string games = play({UNVEX_PROGRAM, "hex", "play"}, {file_of(25)}, 4).out;
        std::string many;
        double commands = 0;
        for (int copies = 0; copies < 10; ++copies) {
            for (const hex::Solution& solution : hex::read_solutions(games)) {
                many += (many.empty() ? "[" : ",") + hex::written(solution);
                commands += static_cast<double>(solution.commands.size());
            }
        }
        testing::write_file(folder_ / "many.json", many + "]");
        const std::string arguments = fmt::format("hex score {} many.json --phrases {} --threads 1",
                                                  file_of(25).string(), (data_ / "phrases.txt").string());
        report("score, whole command, one thread", commands / median_run(5, arguments, folder_.path()).seconds / 1e6,
               "million commands/s", at_least(20));
        report(
            "score, one small game",
            1e3 * median_run(
                      21, fmt::format("hex score {0}/hive.json {0}/hive-games.json", UNVEX_PROJECT_FOLDER "/examples"),
                      folder_.path())
                      .seconds,
            "ms");
    }

private:
    [[nodiscard]] fs::path file_of(std::uint64_t id) const {
        return data_ / fmt::format("problems/problem_{}.json", id);
    }

    testing::Outcome play(std::vector<std::string> words, const std::vector<fs::path>& files, double seconds,
                          int cores = 2) {
        words.insert(words.begin(), {"env", "UNVEX_DATA=" + (folder_ / "data").string()});
        for (const fs::path& file : files) words.insert(words.end(), {"-f", file});
        words.insert(words.end(), {"-t", fmt::format("{}", seconds), "-c", std::to_string(cores)});
        words.insert(words.end(), phrase_flags_.begin(), phrase_flags_.end());
        return testing::run({words});
    }

    double score_of(const fs::path& problem, const std::string& solutions) {
        std::vector<std::string> words{UNVEX_PROGRAM, "hex", "score", problem, "-"};
        words.insert(words.end(), phrase_flags_.begin(), phrase_flags_.end());
        const std::string line = testing::run({words}, solutions).out;
        return line.empty() ? 0 : std::stod(line.substr(line.find(' ')));
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
    fs::path data_ = hex_data();
    std::vector<std::string> phrase_flags_;
    std::map<std::uint64_t, double> best_known_;
};

}  // namespace

void run_hex(const Options& options) {
    if (std::ranges::none_of(hex_sections, [&](const char* section) { return options.runs(section); })) return;
    if (!fs::exists(hex_data())) return fmt::print("hex: skipped, since there is no ../shared\n");
    HexBench bench{options};
    if (options.runs("judge")) bench.judge();
    if (options.runs("contest")) bench.all_at_once();
    if (options.runs("unseen") && !options.unagi.empty()) bench.unseen();
    if (options.runs("records")) bench.records();
}

}  // namespace unvex::bench
