#include <unvex/pc/known/cover_search.hpp>

#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace unvex::pc {
namespace {

// Far above the rounding of these sums, and far below the least difference between two costs.
constexpr double tolerance = 1e-6;

constexpr unsigned rounds_at_root = 600;
constexpr unsigned rounds_at_node = 40;

}  // namespace

CoverSearch::CoverSearch(std::span<const QueueSet> holders, std::vector<unsigned> costs, const Budget& budget)
    : costs_{std::move(costs)}, budget_{budget}, fates_(costs_.size()), reduced_costs_(costs_.begin(), costs_.end()) {
    for (const QueueSet& some : holders) {
        some.for_each([&](std::size_t set) { all_.sets.push_back(static_cast<std::uint32_t>(set)); });
        all_.starts.push_back(static_cast<std::uint32_t>(all_.sets.size()));
        all_.prices.push_back(0);
    }
}

void CoverSearch::keep_size_of(const std::vector<std::size_t>& cover) {
    most_sets_ = cover.size();
    offer(cover);
}

unsigned CoverSearch::cost_of(std::span<const std::size_t> cover) const {
    unsigned cost = 0;
    for (const std::size_t set : cover) cost += costs_[set];
    return cost;
}

void CoverSearch::offer(std::vector<std::size_t> cover) {
    if (cover.size() > most_sets_ || cost_of(cover) >= best_cost_) return;
    best_cost_ = cost_of(cover);
    best_ = std::move(cover);
}

void CoverSearch::decide(std::uint32_t set, Fate fate) {
    fates_[set] = fate;
    decided_.push_back(set);
    if (fate == Fate::chosen) chosen_.push_back(set);
}

void CoverSearch::undo_to(std::size_t decisions) {
    for (; decided_.size() > decisions; decided_.pop_back()) {
        if (fates_[decided_.back()] == Fate::chosen) chosen_.pop_back();
        fates_[decided_.back()] = Fate::open;
    }
}

// None if an element can no longer be covered.
std::optional<CoverSearch::Rest> CoverSearch::narrowed(const Rest& rest) const {
    Rest next;
    next.sets.reserve(rest.sets.size());
    for (std::size_t element = 0; element < rest.size(); ++element) {
        const std::span<const std::uint32_t> sets = rest.sets_of(element);
        if (std::ranges::any_of(sets, [&](std::uint32_t set) { return fates_[set] == Fate::chosen; })) continue;
        std::ranges::copy_if(sets, std::back_inserter(next.sets),
                             [&](std::uint32_t set) { return fates_[set] == Fate::open; });
        if (next.sets.size() == next.starts.back()) return std::nullopt;
        next.starts.push_back(static_cast<std::uint32_t>(next.sets.size()));
        next.prices.push_back(rest.prices[element]);
    }
    return next;
}

double CoverSearch::bound_at_prices(const Rest& rest, std::span<const std::uint32_t> sets) {
    if (work_left_ < rest.sets.size()) throw LimitError{"the search has done its work"};
    work_left_ -= rest.sets.size();
    for (const std::uint32_t set : sets) reduced_costs_[set] = costs_[set];
    double bound = 0;
    for (std::size_t element = 0; element < rest.size(); ++element) {
        const double price = rest.prices[element];
        if (price == 0) continue;
        bound += price;
        for (const std::uint32_t set : rest.sets_of(element)) reduced_costs_[set] -= price;
    }
    for (const std::uint32_t set : sets) bound += std::min(0.0, reduced_costs_[set]);
    return bound;
}

// The volume algorithm of Barahona and Anbil: it steps from the best prices so far, along a running mean of the slopes.
double CoverSearch::raise_bound(Rest& rest, double wanted, unsigned rounds) {
    std::vector<std::uint8_t> is_taken(costs_.size());
    std::vector<std::uint32_t> sets;
    for (const std::uint32_t set : rest.sets) {
        if (std::exchange(is_taken[set], 1) == 0) sets.push_back(set);
    }
    std::vector<double> best_prices = rest.prices;
    std::vector<double> direction(rest.size());
    double best = bound_at_prices(rest, sets);
    double stride = 0.3;
    for (unsigned round = 0; round < rounds && best < wanted; ++round) {
        for (const std::uint32_t set : sets) is_taken[set] = reduced_costs_[set] < 0 ? 1 : 0;
        const double novelty = std::max(1.0 / (round + 1), 0.08);
        double length = tolerance;
        for (std::size_t element = 0; element < rest.size(); ++element) {
            int slope = 1;
            for (const std::uint32_t set : rest.sets_of(element)) slope -= is_taken[set];
            direction[element] += novelty * (slope - direction[element]);
            if (direction[element] > 0 || best_prices[element] > 0) length += direction[element] * direction[element];
        }
        const double step = stride * (wanted + 0.5 - best) / length;
        for (std::size_t element = 0; element < rest.size(); ++element) {
            rest.prices[element] = std::max(0.0, best_prices[element] + step * direction[element]);
        }
        const double bound = bound_at_prices(rest, sets);
        stride = bound > best ? std::min(stride * 1.25, 2.0) : std::max(stride * 0.93, 1e-3);
        if (bound > best) best_prices = rest.prices;
        best = std::max(best, bound);
    }
    rest.prices = std::move(best_prices);
    return bound_at_prices(rest, sets);
}

// Takes the set that costs least for each element that it adds, at today's prices, and then drops the needless ones.
void CoverSearch::complete_greedily(const Rest& rest) {
    std::vector<std::vector<std::uint32_t>> elements_of(costs_.size());
    std::vector<double> costs(costs_.begin(), costs_.end());
    std::vector<unsigned> gains(costs_.size());
    for (std::uint32_t element = 0; element < rest.size(); ++element) {
        for (const std::uint32_t set : rest.sets_of(element)) {
            elements_of[set].push_back(element);
            costs[set] -= rest.prices[element];
            ++gains[set];
        }
    }
    const auto merit = [&](std::size_t set) {
        if (gains[set] == 0) return std::numeric_limits<double>::max();
        return costs[set] > 0 ? costs[set] / gains[set] : costs[set] * gains[set];
    };
    std::vector<unsigned> times_covered(rest.size());
    std::vector<std::size_t> taken;
    for (std::size_t left = rest.size(); left > 0;) {
        const std::size_t best = std::ranges::min(std::views::iota(std::size_t{0}, costs.size()), {}, merit);
        for (const std::uint32_t element : elements_of[taken.emplace_back(best)]) {
            if (times_covered[element]++ > 0) continue;
            --left;
            for (const std::uint32_t set : rest.sets_of(element)) {
                costs[set] += rest.prices[element];
                --gains[set];
            }
        }
    }
    std::vector<std::size_t> cover = chosen_;
    for (const std::size_t set : taken) {
        const bool is_needed =
            std::ranges::any_of(elements_of[set], [&](std::uint32_t element) { return times_covered[element] == 1; });
        if (is_needed) cover.push_back(set);
        for (const std::uint32_t element : elements_of[set]) times_covered[element] -= is_needed ? 0 : 1;
    }
    offer(std::move(cover));
}

// Sound: choosing a set raises the bound by its reduced cost if that is above 0, and leaving it out does if that is
// below. An element's only set must be chosen. Returns whether it chose any.
bool CoverSearch::fix_by_reduced_costs(const Rest& rest, double slack) {
    const std::size_t chosen = chosen_.size();
    for (std::size_t element = 0; element < rest.size(); ++element) {
        for (const std::uint32_t set : rest.sets_of(element)) {
            if (fates_[set] != Fate::open) continue;
            if (rest.sets_of(element).size() == 1 || -reduced_costs_[set] > slack) {
                decide(set, Fate::chosen);
            } else if (reduced_costs_[set] > slack) {
                decide(set, Fate::banned);
            }
        }
    }
    return chosen_.size() > chosen;
}

// Some set must cover the element that has the fewest. Each branch bans the sets of those before it.
void CoverSearch::branch(const Rest& rest) {
    const auto merit = [&](std::size_t element) {
        return static_cast<double>(rest.sets_of(element).size()) / (rest.prices[element] + 0.1);
    };
    const std::span<const std::uint32_t> holders =
        rest.sets_of(std::ranges::min(std::views::iota(std::size_t{0}, rest.size()), {}, merit));
    std::vector<std::uint32_t> sets(holders.begin(), holders.end());
    std::ranges::stable_sort(sets, {}, [&](std::uint32_t set) { return reduced_costs_[set]; });
    for (const std::uint32_t set : sets) {
        const std::size_t decisions = decided_.size();
        decide(set, Fate::chosen);
        search(rest);
        undo_to(decisions);
        decide(set, Fate::banned);
    }
}

// It leaves its decisions for the caller to undo.
void CoverSearch::search(const Rest& before) {
    budget_.check();
    std::optional<Rest> rest = narrowed(before);
    if (!rest || cost_of(chosen_) >= best_cost_ || chosen_.size() + (rest->size() > 0 ? 1 : 0) > most_sets_) return;
    if (rest->size() == 0) return offer(chosen_);

    const auto room = [&] { return static_cast<double>(best_cost_) - cost_of(chosen_) - 1 + tolerance; };
    const bool is_root = nodes_++ == 0;
    const double bound = raise_bound(*rest, room(), is_root ? rounds_at_root : rounds_at_node);
    if (is_root) lower_bound_ = static_cast<std::size_t>(std::max(1.0, std::ceil(bound - tolerance)));
    if (bound <= room() && (nodes_ < 50 || nodes_ % 8 == 0)) complete_greedily(*rest);
    if (bound > room()) return;
    if (fix_by_reduced_costs(*rest, room() - bound)) return search(*rest);
    if (const std::optional<Rest> left = narrowed(*rest)) branch(*left);
}

bool CoverSearch::run(std::optional<std::uint64_t> most_work) {
    work_left_ = most_work.value_or(~std::uint64_t{0});
    complete_greedily(all_);
    return until_stopped([&] { search(all_); });
}

}  // namespace unvex::pc
