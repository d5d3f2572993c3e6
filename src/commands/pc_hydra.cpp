#include <unvex/commands/pc_hydra.hpp>

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <istream>

#include <fmt/core.h>

#include <unvex/commands/pc_table.hpp>
#include <unvex/core/text.hpp>
#include <unvex/pc/formats/hydra_tree.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/weights.hpp>

namespace unvex::commands {
namespace {

constexpr std::size_t longest_token = 4096;

long long milliseconds_since(Clock::time_point start) {
    return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start).count();
}

// Unlike our own readers, Hydra takes upper case only.
bool is_all_pieces(std::string_view token) {
    return token.find_first_not_of(pc::piece_letters) == std::string_view::npos;
}

class Dialogue {
public:
    Dialogue(const HydraRequest& request, const HydraStreams& streams, const Context& context)
        : request_{request}, streams_{streams}, context_{context}, settings_{request.settings}, cached_{context} {}

    void start() {
        say("{}\nLoading weights... \n", hydra_version);
        load_weights();
        say("Loading graph... ");
        const auto start = Clock::now();
        cached_.use([](const pc::Table&) {});
        say(" (took {} ms)\n", milliseconds_since(start));
        say("Starting from field {}\nMax threads is {}\nRunning see {}\n", field_name(), settings_.threads,
            settings_.see);
        for (const auto& [is_on, mode] : {std::pair{request_.boolean, "boolean"},
                                          {request_.decision, "decision"},
                                          {request_.echo, "stdout"},
                                          {request_.two_line, "2L"},
                                          {request_.weighted, "weighted"}}) {
            if (is_on) say("Running {} mode\n", mode);
        }
        say("\n");
    }

    // False when the dialogue is over.
    bool reply() {
        say("> ");
        const std::string token = next_token();
        if (token == "-f") {
            settings_.read_field(streams_.input);
            say("Changed starting field to {}\n\n", field_name());
        } else if (token == "-m") {
            settings_.read_threads(streams_.input);
            workers_.reset();
            say("Changed max threads to {}\n\n", settings_.threads);
        } else if (token == "-s") {
            settings_.read_see(streams_.input);
            say("Changed see to {}\n\n", settings_.see);
        } else if (token.size() == settings_.see) {
            answer(read_query(token, next_token()));
        } else {
            return false;
        }
        return true;
    }

private:
    template <typename... Values>
    void say(fmt::format_string<Values...> format, Values&&... values) const {
        streams_.dialogue(fmt::format(format, std::forward<Values>(values)...));
    }

    std::string next_token() {
        std::string token;
        streams_.input >> std::setw(longest_token) >> token;
        context_.budget.check();
        return std::string{without_byte_order_mark(token)};
    }

    // Hydra checks the range even when it will not use the weights. Any other fault matters only if they are used.
    void load_weights() {
        try {
            const Input input = request_.weights();
            weights_ = read_named(input.name, [&]() -> std::optional<pc::Weights> {
                try {
                    return pc::read_weights(input.text);
                } catch (const pc::WeightOutOfRange&) {
                    return std::nullopt;
                }
            });
        } catch (const InputError&) {
            if (request_.weighted) throw;
            return;
        }
        if (!weights_) throw InputError{"Weights must be in the range [0, 2^32]"};
    }

    std::string field_name() {
        const auto entry = cached_.use([&](const pc::Table& table) { return table.find(settings_.field); });
        if (!entry) throw InputError{"Invalid hash"};
        return fmt::format("{} (hash {})", entry->index, settings_.field.hash());
    }

    [[nodiscard]] pc::Query read_query(std::string_view queue, std::string_view bag) const {
        if (!is_all_pieces(queue) || !(is_all_pieces(bag) || pc::bag_size_in(bag))) throw InputError{"Invalid piece"};
        if (bag.empty()) throw InputError{"Missing bag"};
        if (bag.size() >= longest_token) throw InputError{"Bag is too long"};
        pc::Query query{.field = settings_.field,
                        .queue = pc::read_queue(queue),
                        .bag = {},
                        .two_line = request_.two_line,
                        .weights = request_.weighted && weights_ ? &*weights_ : nullptr};
        try {
            query.bag = pc::read_bag(bag, query.queue);
        } catch (const pc::ImpossibleBag& error) {
            const bool too_short = error.cause() == pc::ImpossibleBag::Cause::queue_too_short;
            throw InputError{too_short ? "Too few pieces to infer bag" : "Cannot infer bag from duplicate pieces"};
        }
        return query;
    }

    Workers& workers() {
        Budget budget = context_.budget;
        budget.threads = settings_.threads;
        if (!workers_) workers_ = std::make_unique<Workers>(budget);
        return *workers_;
    }

    // The numerator, or the weighted cost.
    pc::Cost solve(const pc::Query& query) {
        if (request_.boolean) return cached_.solver().is_certain(query, workers()) ? 1 : 0;
        const pc::Solution solution = cached_.solver().solve(query, {.tree = request_.decision}, workers());
        if (solution.tree) streams_.tree(pc::hydra_tree_text(*solution.tree));
        return request_.weighted ? solution.cost : query.sequences() - solution.cost;
    }

    void answer(const pc::Query& query) {
        say("[{}] Testing queue {} with bag {}\n", answered_++, pc::letters_of(query.queue), pc::letters_of(query.bag));
        const auto start = Clock::now();
        const pc::Cost result = cached_.use([&](const pc::Table&) { return solve(query); });
        const std::string denominator =
            request_.weighted ? "" : fmt::format("/{}", request_.boolean ? 1 : query.sequences());
        say("Result: {}{}\nTime: {} ms\n\n", result, denominator, milliseconds_since(start));
        if (request_.echo) streams_.results(fmt::format("{}\n", result));
    }

    const HydraRequest& request_;
    const HydraStreams& streams_;
    const Context& context_;
    HydraSettings settings_;
    CachedTable cached_;
    std::optional<pc::Weights> weights_;
    std::unique_ptr<Workers> workers_;
    std::size_t answered_ = 0;
};

}  // namespace

void HydraSettings::read_field(std::istream& stream) {
    std::uint64_t hash = 0;
    if (!(stream >> hash) || hash >= pc::Field::four_line_clear().hash()) throw InputError{"Invalid hash"};
    field = pc::Field{hash};
}

void HydraSettings::read_threads(std::istream& stream) {
    int number = 0;
    if (!(stream >> number)) throw InputError{"Invalid number of threads"};
    threads = static_cast<unsigned>(std::clamp(number, 1, static_cast<int>(available_cores())));
}

void HydraSettings::read_see(std::istream& stream) {
    int number = 0;
    if (!(stream >> number) || std::cmp_less(number, pc::least_see) || std::cmp_greater(number, pc::most_see)) {
        throw InputError{"Invalid see"};
    }
    see = static_cast<unsigned>(number);
}

void HydraRequest::check_modes() const {
    if (boolean && decision) throw InputError{"Cannot combine -b and -d modes"};
    if (boolean && weighted) throw InputError{"Cannot combine -b and -w modes"};
    if (decision && two_line) throw InputError{"Cannot combine -d and -t modes"};
}

void pc_hydra(const HydraRequest& request, const HydraStreams& streams, const Context& context) {
    request.check_modes();
    Dialogue dialogue{request, streams, context};
    dialogue.start();
    while (dialogue.reply()) {}
}

}  // namespace unvex::commands
