#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/fumen.hpp>

#include "bench.hpp"
#include "support/pc_samples.hpp"

namespace unvex::bench {
namespace {

class PlayersBench {
public:
    explicit PlayersBench(const Options& options) : options_{options}, random_{options.seed} {}

    void beside_solution_finder() {
        for (const std::string verb : {"percent", "path -f csv -k pattern -o ./path.csv"}) {
            std::vector<double> ratios;
            for (unsigned query = 0; query < options_.queries; ++query) {
                const unsigned placed = between(3, 4, random_);
                const std::string arguments =
                    fmt::format("{} -t {} -p {}", verb, setup_of(placed), placed == 3 ? "*p7" : "[TILJ]p3,*p4");
                const double ours = median_run(3, "pc " + arguments, folder_.path()).cpu_seconds;
                const double theirs = seconds_of_solution_finder(arguments);
                if (options_.verbose || options_.sfinder.empty()) {
                    report(arguments.substr(arguments.find("v115")), 1e3 * ours, "ms");
                }
                if (theirs >= 1) ratios.push_back(theirs / ours);
            }
            if (ratios.empty()) continue;
            const std::string work = fmt::format("{}, {} queries that take solution-finder a second",
                                                 verb.substr(0, verb.find(' ')), ratios.size());
            report(work + ": geometric mean", geometric_mean(ratios), "x", at_least(100));
            report(work + ": least", std::ranges::min(ratios), "x", at_least(20));
        }
    }

    void alone() {
        report_slowest("percent with *!,*! on four pieces", 4, "percent -p *!,*!", 0.05);
        report_slowest("minimals with *p7 on four pieces", 4, "minimals -p *p7", 1);
        report_slowest("minimals with *p7 on three pieces", 3, "minimals -p *p7", 1);
        report_slowest("saves with *p7 on four pieces", 4, "saves -p *p7 -w T", std::nullopt);
        report_slowest("chance on three pieces, with a table of its own", 3, "chance TIJLO 2 -K srs", 1);
    }

    void empty_field() {
        const testing::Outcome outcome = run_unvex("pc percent -p *p7,*p4 --threads 2", folder_.path());
        report("percent with *p7,*p4 on the empty field", outcome.seconds, "s", at_most(30));
        report("  its memory", outcome.peak_megabytes, "MB", at_most(2048));
    }

private:
    std::string setup_of(unsigned placed) { return flat_setup(placed, random_, folder_.path()); }

    [[nodiscard]] double seconds_of_solution_finder(const std::string& arguments) const {
        if (options_.sfinder.empty()) return 0;
        std::vector<std::string> words{options_.sfinder};
        for (const std::string_view word : fields_of(arguments, " ")) words.emplace_back(word);
        const testing::Outcome outcome = testing::run({words, folder_.path()});
        if (outcome.status != 0) throw std::runtime_error{"solution-finder failed on " + arguments};
        return outcome.cpu_seconds;
    }

    void report_slowest(std::string_view work, unsigned placed, const std::string& arguments,
                        std::optional<double> target) {
        double slowest = 0;
        for (unsigned query = 0; query < options_.queries; ++query) {
            slowest = std::max(
                slowest,
                run_unvex(fmt::format("pc {} --field {}", arguments, setup_of(placed)), folder_.path()).cpu_seconds);
        }
        report(fmt::format("{}: the slowest of {}", work, options_.queries), 1e3 * slowest, "ms",
               target ? std::optional{at_most(1e3 * *target)} : std::nullopt);
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
};

}  // namespace

std::string flat_setup(unsigned placed, Random& random, const std::filesystem::path& folder) {
    const auto placements = pc::placements_of_every_piece(pc::Kicks{pc::KickName::srs});
    const std::string percent = placed < 3 ? "pc percent -p T,I,*p7 -t " : "pc percent -p *p7 -t ";
    for (;;) {
        pc::Field field;
        for (pc::Bag bag; field.placed() < placed;) {
            const std::vector<pc::Field> targets = placements[id(testing::draw(bag, random))].targets(field);
            field = targets[random() % (1 + targets.size() / 2)];
        }
        std::string fumen = pc::fumen_of(std::array{pc::Page{pc::Grid{field.hash()}}});
        const std::string answer = run_unvex(percent + fumen, folder).out;
        if (std::stod(answer.substr(answer.find('=') + 1)) >= 50) return fumen;
    }
}

void run_pc_players(const Options& options) {
    PlayersBench bench{options};
    if (options.runs("known")) bench.beside_solution_finder();
    if (options.runs("setups")) bench.alone();
    if (options.runs("empty")) bench.empty_field();
}

}  // namespace unvex::bench
