#pragma once

// Perfect clears with a known queue: how many, which solutions, the fewest that serve, and what they save.

#include <map>

#include <unvex/commands/pc_situation.hpp>
#include <unvex/pc/known/solutions.hpp>

namespace unvex::commands {

struct PercentAnswer {
    pc::Queues queues;
    pc::QueueSet won;

    struct Branch {
        std::string pieces;
        std::size_t wins;
        std::size_t total;
    };

    // For each beginning of up to `depth` pieces, with each before those that go on from it.
    [[nodiscard]] std::vector<Branch> by_first_pieces(unsigned depth) const;
    [[nodiscard]] std::vector<std::string> failing(std::size_t most) const;
};

[[nodiscard]] PercentAnswer pc_percent(const Situation& situation, const Context& context);

// Some solutions, and the field that they are built on.
struct Gallery {
    pc::Grid field;
    int lines = 0;
    pc::Queues queues;
    pc::QueueSet won;
    std::vector<pc::KnownSolution> solutions;

    [[nodiscard]] pc::Build build_of(const pc::KnownSolution& solution) const { return {field, solution.placements}; }

    // Unglued, with the order of the pieces as its comment, or else glued.
    [[nodiscard]] std::string fumen_of(const pc::KnownSolution& solution, bool glued) const;
    [[nodiscard]] std::vector<std::string> fumens(bool glued) const;

    // With a page for each solution.
    [[nodiscard]] std::string fumen_of_all() const;
};

struct PathRequest {
    Situation situation;
    // Leaves out each solution whose queues another has too.
    bool only_minimal = false;
    pc::WithOrders with_orders = pc::WithOrders::no;
};

struct PathAnswer {
    Gallery gallery;
    std::size_t unique = 0;
    std::size_t minimal = 0;
    // The queues that can be won with each piece left over.
    pc::PerPiece<std::size_t> unused{};
};

[[nodiscard]] PathAnswer pc_path(const PathRequest& request, const Context& context);

struct SavesRequest {
    Situation situation;
    // In the order of preference. Each may hold several, with commas.
    std::vector<std::string> wishes;
    // How many of the last pieces come from a new bag, if the pattern does not say.
    std::optional<unsigned> last_bag;
};

struct SavesAnswer {
    struct Chance {
        std::string wish;
        std::size_t wins;
        // Those of them that grant no wish before this one.
        std::size_t as_best;
    };

    std::size_t wins = 0;
    std::size_t total = 0;
    std::vector<Chance> chances;
    // For each save, the queues that offer it.
    std::map<std::string, std::size_t> saves;
};

[[nodiscard]] SavesAnswer pc_saves(const SavesRequest& request, const Context& context);

struct MinimalsAnswer {
    // With wishes, only the queues that are won with a wanted save count.
    Gallery gallery;
    std::size_t unique = 0;
    std::size_t lower_bound = 0;
    bool is_easiest = false;

    [[nodiscard]] bool is_proved() const { return lower_bound == gallery.solutions.size(); }
};

[[nodiscard]] MinimalsAnswer pc_minimals(const SavesRequest& request, const Context& context);

}  // namespace unvex::commands
