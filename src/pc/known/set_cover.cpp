#include <unvex/pc/known/set_cover.hpp>

#include <numeric>

#include <unvex/pc/known/cover_search.hpp>

namespace unvex::pc {
namespace {

// In entries of the matrix that are looked at: about a fifth of a second.
constexpr std::uint64_t work_for_ease = 100'000'000;

// For each element that some set holds, those sets. Equal ones come once.
std::vector<QueueSet> holders_of(std::span<const CoverSet> sets, const Budget& budget) {
    const std::size_t elements = 64 * sets[0].members->words().size();
    budget.require_memory(elements * (sets.size() / 8 + 64), "the set cover");
    std::vector<QueueSet> holders(elements, QueueSet{sets.size()});
    for (std::size_t set = 0; set < sets.size(); ++set) {
        sets[set].members->for_each([&](std::size_t element) { holders[element].add(set); });
    }
    std::erase_if(holders, [](const QueueSet& some) { return some.size() == 0; });
    std::ranges::sort(holders);
    holders.erase(std::ranges::unique(holders).begin(), holders.end());
    return holders;
}

// Sound: whatever covers an element also covers each one that has all of its holders.
std::vector<QueueSet> hardest_of(std::vector<QueueSet> holders, const Budget& budget) {
    std::vector<std::pair<std::size_t, QueueSet*>> by_size;
    by_size.reserve(holders.size());
    for (QueueSet& some : holders) by_size.emplace_back(some.size(), &some);
    std::ranges::sort(by_size);
    std::vector<QueueSet> kept;
    for (const auto& [size, some] : by_size) {
        budget.check();
        if (std::ranges::none_of(kept, [&, &own = *some](const QueueSet& other) { return other.is_within(own); })) {
            kept.push_back(std::move(*some));
        }
    }
    return kept;
}

// A smaller problem with the same best covers.
struct Kernel {
    // Of the sets that were given.
    std::vector<std::size_t> indices;
    std::vector<QueueSet> holders;
};

Kernel kernel_of(std::span<const CoverSet> all, const Budget& budget) {
    Kernel kernel{std::vector<std::size_t>(all.size()), {}};
    std::iota(kernel.indices.begin(), kernel.indices.end(), 0);
    std::vector<CoverSet> sets(all.begin(), all.end());
    std::vector<QueueSet> members;
    for (bool has_shrunk = true; has_shrunk;) {
        const std::vector<std::size_t> kept = undominated(sets, budget);
        has_shrunk = kept.size() < sets.size() || kernel.holders.empty();
        for (std::size_t place = 0; place < kept.size(); ++place) {
            sets[place] = sets[kept[place]];
            kernel.indices[place] = kernel.indices[kept[place]];
        }
        sets.resize(kept.size());
        kernel.indices.resize(kept.size());
        kernel.holders = hardest_of(holders_of(sets, budget), budget);
        members.assign(sets.size(), QueueSet{kernel.holders.size()});
        for (std::size_t element = 0; element < kernel.holders.size(); ++element) {
            kernel.holders[element].for_each([&](std::size_t set) { members[set].add(element); });
        }
        for (std::size_t set = 0; set < sets.size(); ++set) sets[set].members = &members[set];
    }
    return kernel;
}

}  // namespace

// Sound for a least cover: the set that holds a dropped one can take its place.
std::vector<std::size_t> undominated(std::span<const CoverSet> sets, const Budget& budget) {
    std::vector<std::size_t> sizes(sets.size());
    std::ranges::transform(sets, sizes.begin(), [](const CoverSet& set) { return set.members->size(); });
    std::vector<std::size_t> order(sets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t set) { return std::pair{~sizes[set], sets[set].difficulty}; });
    std::vector<std::size_t> kept;
    for (const std::size_t set : order) {
        budget.check();
        // Few of the others have its first members.
        const std::span<const std::uint64_t> words = sets[set].members->words();
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if(words, [](std::uint64_t word) { return word != 0; }) - words.begin());
        const auto dominates = [&](std::size_t other) {
            return (words[first] & ~sets[other].members->words()[first]) == 0 &&
                   sets[other].difficulty <= sets[set].difficulty && sets[set].members->is_within(*sets[other].members);
        };
        if (sizes[set] > 0 && std::ranges::none_of(kept, dominates)) kept.push_back(set);
    }
    std::ranges::sort(kept);
    return kept;
}

LeastCover least_cover(std::span<const CoverSet> sets, const Budget& budget) {
    if (std::ranges::all_of(sets, [](const CoverSet& set) { return set.members->size() == 0; })) return {{}, 0, true};
    const Kernel kernel = kernel_of(sets, budget);
    CoverSearch smallest{kernel.holders, std::vector(kernel.indices.size(), 1U), budget};
    const bool is_proved = smallest.run(std::nullopt);
    LeastCover cover{smallest.best(), is_proved ? smallest.best().size() : smallest.lower_bound()};
    if (is_proved) {
        // The constant keeps the bounds from gaining much by larger covers, which do not count.
        std::vector<unsigned> costs;
        costs.reserve(kernel.indices.size());
        for (const std::size_t index : kernel.indices) costs.push_back(12 + sets[index].difficulty);
        CoverSearch easiest{kernel.holders, costs, budget};
        easiest.keep_size_of(cover.sets);
        cover.is_easiest = easiest.run(work_for_ease);
        cover.sets = easiest.best();
    }

    for (std::size_t& set : cover.sets) set = kernel.indices[set];
    std::ranges::sort(cover.sets);
    QueueSet covered = *sets[cover.sets[0]].members;
    for (const std::size_t set : cover.sets) covered |= *sets[set].members;
    if (!std::ranges::all_of(sets, [&](const CoverSet& set) { return set.members->is_within(covered); })) {
        throw InternalError{"the set of solutions misses a queue"};
    }
    return cover;
}

}  // namespace unvex::pc
