// The targets for perfect clears. docs/performance.md has the method.

#include <cmath>
#include <memory>
#include <numeric>

#include <fmt/core.h>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/notation.hpp>

#include "bench.hpp"
#include "support/pc_samples.hpp"
#include "support/process.hpp"

namespace unvex::bench {
namespace {

namespace fs = std::filesystem;
using testing::Outcome;

constexpr double peer_patience_seconds = 60;

struct Timing {
    pc::Query query;
    double seconds = 0;
    // A lower bound if the peer ran out of patience.
    double peer_seconds = 0;

    [[nodiscard]] double ratio() const { return peer_seconds / seconds; }
};

std::string request_for(const pc::Query& query) {
    return fmt::format("{} {}\n", pc::letters_of(query.queue), pc::letters_of(query.bag));
}

std::string result_in(const std::string& reply) {
    const std::size_t start = reply.find("Result: ");
    if (start == std::string::npos) throw std::runtime_error{"no result in: " + reply};
    return reply.substr(start, reply.find('\n', start) - start);
}

template <typename Figure>
double geometric_mean(const std::vector<Timing>& timings, Figure figure) {
    double logarithms = 0;
    for (const Timing& timing : timings) logarithms += std::log(std::invoke(figure, timing));
    return std::exp(logarithms / static_cast<double>(timings.size()));
}

class PcBench {
public:
    explicit PcBench(const Options& options) : options_{options}, random_{options.seed} {
        testing::write_file(folder_ / "weights.txt", testing::contents_of(options.weights));
        const Outcome build = unvex("pc table build");
        report("table: build", build.cpu_seconds, "CPU s", at_most(60));
        report("table: build, on all cores", build.seconds, "s");
        report("table: build, peak memory", build.peak_megabytes, "MB", at_most(2000));
        table_ = std::make_unique<pc::Table>(folder_ / "pc.table");
        report("table: size", static_cast<double>(table_->file_size()) / 1e6, "MB", at_most(300));
        report("table: export, two threads", unvex("pc table export graph.bin --threads 2").seconds, "s", at_most(45));
    }

    void first_clears() {
        std::vector<pc::Query> queries;
        while (queries.size() < options_.queries) queries.push_back(testing::dealt_query({}, 7, 7, random_));
        std::string requests;
        for (const pc::Query& query : queries) requests += request_for(query);
        for (const std::string mode : {"", "-d", "-w"}) {
            const std::vector<Timing> timings = time_each(mode, queries);
            const std::string name = "first clears, " + (mode.empty() ? "plain" : mode);
            const double together = median_of(3, "pc hydra -m 1 " + mode, requests).seconds;
            const auto count = static_cast<double>(queries.size());
            report(name + ", one process", together / count * 1e3, "ms");
            report(name + ", a process each, geometric mean", geometric_mean(timings, &Timing::seconds) * 1e3, "ms");
            if (!has_peer()) continue;
            const double peer = std::transform_reduce(timings.begin(), timings.end(), 0.0, std::plus{},
                                                      std::mem_fn(&Timing::peer_seconds));
            report(name + ", Hydra", peer / count * 1e3, "ms");
            report(name + ", one process, against Hydra", peer / together, "times", at_least(150));
            report(name + ", a process each, against Hydra", geometric_mean(timings, &Timing::ratio), "times",
                   at_least(50));
        }
    }

    void low_see() {
        std::vector<pc::Query> queries;
        while (queries.size() < options_.queries) {
            const unsigned see = between(2, 5, random_);
            queries.push_back(random_query(see, see < 4 ? between(0, 4 - see, random_) : 0));
        }
        std::vector<Timing> timings = time_each("", queries);
        report("see 2 to 5, a process each, geometric mean", geometric_mean(timings, &Timing::seconds) * 1e3, "ms");
        std::erase_if(timings, [](const Timing& timing) { return timing.peer_seconds < 10; });
        if (timings.empty()) return;
        report(fmt::format("see 2 to 5, the {} that take Hydra 10 s or more, against Hydra", timings.size()),
               geometric_mean(timings, &Timing::ratio), "times", at_least(500));
    }

    void mixed() {
        for (const std::string mode : {"", "-b", "-d", "-t", "-w"}) {
            std::vector<pc::Query> queries;
            while (queries.size() < options_.queries) {
                const unsigned see = between(3, 9, random_);
                queries.push_back(random_query(see, see < 6 ? 6 - see : 0));
            }
            report(fmt::format("mixed queries, {}, a process each, geometric mean", mode.empty() ? "plain" : mode),
                   geometric_mean(time_each(mode, queries), &Timing::seconds) * 1e3, "ms");
        }
    }

    void batch() const {
        std::string queue{pc::piece_letters};
        std::string lines;
        do {
            lines += queue + " 7\n";
        } while (std::ranges::next_permutation(queue).found);
        testing::write_file(folder_ / "all.txt", lines);
        const double two = unvex("pc chance --batch all.txt --json --threads 2").seconds;
        report("all 5,040 first clears as a batch, two threads", two, "s", at_most(45));
        report("the same, two threads against one", unvex("pc chance --batch all.txt --json --threads 1").seconds / two,
               "times", at_least(1.8));
    }

    void start_and_memory() {
        report("a trivial query, from start to exit",
               median_of(51, "pc chance JZ IJLOST --field 548816289791").seconds * 1e3, "ms", at_most(15));
        // The most states and the largest trees come with a low see and a full or nearly full bag.
        for (const char* heaviest : {"JL 7", "JL 6", "JLT 7", "JLT 6", "JLTI 7", "JLTI 6", "JLTIO 7", "JLTIOS 7"}) {
            note_memory(unvex(fmt::format("pc tree {} --weights weights.txt --out tree.js", heaviest)));
        }
    }

    void summarise() {
        if (peak_megabytes_ > 0) report("peak resident memory of any query above", peak_megabytes_, "MB", at_most(430));
        std::erase_if(all_timings_, [](const Timing& timing) { return timing.peer_seconds < 0.3; });
        if (all_timings_.empty()) return;
        report(
            fmt::format("the worst of the {} queries that take Hydra over 0.3 s, against Hydra", all_timings_.size()),
            std::ranges::min(all_timings_, {}, &Timing::ratio).ratio(), "times", at_least(15));
    }

private:
    [[nodiscard]] bool has_peer() const { return !options_.hydra.empty(); }

    [[nodiscard]] testing::Command command(const fs::path& program, const std::string& arguments) const {
        testing::Command command{.words = {fs::absolute(program)}, .folder = folder_.path(), .cache = folder_.path()};
        for (const std::string_view word : words_of(arguments)) command.words.emplace_back(word);
        return command;
    }

    [[nodiscard]] Outcome unvex(const std::string& arguments, std::string_view input = "") const {
        Outcome outcome = testing::run(command(UNVEX_PROGRAM, arguments), input);
        if (outcome.status != 0) throw std::runtime_error{fmt::format("unvex {} failed: {}", arguments, outcome.err)};
        return outcome;
    }

    [[nodiscard]] Outcome median_of(std::size_t runs, const std::string& arguments, std::string_view input = "") const {
        std::vector<Outcome> outcomes;
        while (outcomes.size() < runs) outcomes.push_back(unvex(arguments, input));
        std::ranges::sort(outcomes, {}, &Outcome::seconds);
        return outcomes[runs / 2];
    }

    [[nodiscard]] pc::Query random_query(unsigned see, unsigned placed) {
        const pc::Field field = testing::random_field(*table_, placed, between(0, 1, random_) == 0, random_);
        return testing::dealt_query(field, see, between(1, 7, random_), random_);
    }

    void note_memory(const Outcome& outcome) { peak_megabytes_ = std::max(peak_megabytes_, outcome.peak_megabytes); }

    // Times the peer, which has already loaded its graph, and holds its answer against ours.
    double time_peer(std::unique_ptr<testing::Process>& peer, const std::string& mode, const pc::Query& query,
                     const std::string& our_reply) const {
        const std::string our_tree = mode == "-d" ? testing::contents_of(folder_ / "tree_data.js") : "";
        const auto tell = [&](const std::string& text, double patience = 600) {
            peer->send(text);
            return peer->await("> ", patience);
        };
        if (!peer) {
            peer = std::make_unique<testing::Process>(command(options_.hydra, "-m 1 " + mode));
            tell("");
        }
        tell(fmt::format("-f {}\n", query.field.hash()));
        tell(fmt::format("-s {}\n", query.queue.size()));
        const double start = testing::now();
        const std::string reply = tell(request_for(query), peer_patience_seconds);
        const double seconds = testing::now() - start;
        if (reply.empty()) {
            peer.reset();
        } else if (result_in(reply) != result_in(our_reply) ||
                   (mode == "-d" && testing::contents_of(folder_ / "tree_data.js") != our_tree)) {
            fmt::print("Hydra DIFFERS with {} -f {} on {}", mode, query.field.hash(), request_for(query));
        }
        return seconds;
    }

    std::vector<Timing> time_each(const std::string& mode, const std::vector<pc::Query>& queries) {
        std::vector<Timing> timings;
        std::unique_ptr<testing::Process> peer;
        for (const pc::Query& query : queries) {
            const std::string flags = fmt::format("-m 1 -f {} -s {} {}", query.field.hash(), query.queue.size(), mode);
            const Outcome ours = median_of(3, "pc hydra " + flags, request_for(query));
            note_memory(ours);
            timings.push_back({query, ours.seconds, has_peer() ? time_peer(peer, mode, query, ours.err) : 0});
            all_timings_.push_back(timings.back());
            if (options_.verbose) {
                fmt::print("  {:8.1f} ms, Hydra {:8.1f} ms: {} {}", ours.seconds * 1e3,
                           timings.back().peer_seconds * 1e3, flags, request_for(query));
            }
        }
        return timings;
    }

    const Options& options_;
    Random random_;
    TemporaryFolder folder_;
    std::unique_ptr<pc::Table> table_;
    std::vector<Timing> all_timings_;
    double peak_megabytes_ = 0;
};

}  // namespace

void run_pc(const Options& options) {
    if (std::ranges::none_of(pc_sections, [&](const char* section) { return options.runs(section); })) return;
    PcBench bench{options};
    if (options.runs("first")) bench.first_clears();
    if (options.runs("low")) bench.low_see();
    if (options.runs("mixed")) bench.mixed();
    if (options.runs("batch")) bench.batch();
    if (options.runs("small")) bench.start_and_memory();
    bench.summarise();
}

}  // namespace unvex::bench
