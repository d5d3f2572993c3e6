#pragma once

// Branch and bound for the cheapest set cover.
//
// Give each element a price of at least 0, and each set its cost less the prices of its elements. A cover pays for
// every element at least once, so it costs at least all the prices plus the negative ones of those reduced costs. That
// holds for any prices, so how well they are tuned changes only the time.

#include <optional>
#include <span>
#include <vector>

#include <unvex/core/budget.hpp>
#include <unvex/pc/known/queues.hpp>

namespace unvex::pc {

class CoverSearch {
public:
    // For each element, the sets that hold it. The budget must outlive it.
    CoverSearch(std::span<const QueueSet> holders, std::vector<unsigned> costs, const Budget& budget);

    // Starts from this cover, and accepts no larger one.
    void keep_size_of(const std::vector<std::size_t>& cover);

    // False if the budget or the work ran out first. Even then there is a best cover.
    bool run(std::optional<std::uint64_t> most_work);

    [[nodiscard]] const std::vector<std::size_t>& best() const { return best_; }
    [[nodiscard]] std::size_t lower_bound() const { return lower_bound_; }

private:
    // The elements that are not covered yet, each with the sets that may still be chosen for it.
    struct Rest {
        std::vector<std::uint32_t> starts{0};
        std::vector<std::uint32_t> sets;
        std::vector<double> prices;

        [[nodiscard]] std::size_t size() const { return prices.size(); }
        [[nodiscard]] std::span<const std::uint32_t> sets_of(std::size_t element) const {
            return {sets.data() + starts[element], sets.data() + starts[element + 1]};
        }
    };

    enum class Fate : std::uint8_t { open, chosen, banned };

    [[nodiscard]] std::optional<Rest> narrowed(const Rest& rest) const;
    [[nodiscard]] unsigned cost_of(std::span<const std::size_t> cover) const;
    void offer(std::vector<std::size_t> cover);
    double bound_at_prices(const Rest& rest, std::span<const std::uint32_t> sets);
    double raise_bound(Rest& rest, double wanted, unsigned rounds);
    void complete_greedily(const Rest& rest);
    void decide(std::uint32_t set, Fate fate);
    void undo_to(std::size_t decisions);
    bool fix_by_reduced_costs(const Rest& rest, double slack);
    void search(const Rest& before);
    void branch(const Rest& rest);

    Rest all_;
    std::vector<unsigned> costs_;
    const Budget& budget_;
    std::uint64_t work_left_ = 0;

    std::vector<Fate> fates_;
    std::vector<std::uint32_t> decided_;
    std::vector<std::size_t> chosen_;
    std::vector<double> reduced_costs_;

    std::vector<std::size_t> best_;
    unsigned best_cost_ = ~0U;
    std::size_t most_sets_ = ~std::size_t{0};
    std::size_t lower_bound_ = 1;
    std::size_t nodes_ = 0;
};

}  // namespace unvex::pc
