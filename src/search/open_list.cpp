#include <unvex/search/open_list.hpp>

namespace unvex::search {

OpenList::Level& OpenList::level_for(std::uint64_t estimate) {
    const auto [entry, is_new] = levels_.try_emplace(estimate);
    Level& level = entry->second;
    if (is_new) take(2 * sizeof(Level), level);
    level.estimate = estimate;
    recent_[estimate % recent_.size()] = &level;
    return level;
}

void OpenList::take(std::size_t bytes, Level& level) {
    meter_.take(bytes);
    level.bytes += bytes;
}

std::size_t OpenList::place_for(Cost guess, Level& level) {
    auto stack = std::ranges::lower_bound(level.stacks, guess, {}, &Stack::guess);
    const bool is_new = stack == level.stacks.end() || stack->guess != guess;
    if (is_new && level.stacks.size() < most_stacks) {
        take(2 * sizeof(Stack), level);
        stack = level.stacks.insert(stack, {guess, {}});
    } else if (stack == level.stacks.end()) {
        --stack;
    }
    if (std::vector<Entry>& entries = stack->entries; entries.size() == entries.capacity()) {
        const std::size_t more = entries.size() / 2 + 2;
        take(more * sizeof(Entry), level);
        entries.reserve(entries.size() + more);
    }
    return static_cast<std::size_t>(stack - level.stacks.begin());
}

void OpenList::pop(std::size_t most, std::vector<Entry>& batch) {
    batch.clear();
    while (batch.empty() && !levels_.empty()) {
        Level& level = levels_.begin()->second;
        while (batch.size() < most && level.first_in_use < level.stacks.size()) {
            std::vector<Entry>& entries = level.stacks[level.first_in_use].entries;
            for (; batch.size() < most && !entries.empty(); entries.pop_back()) batch.push_back(entries.back());
            level.first_in_use += entries.empty() ? 1U : 0U;
        }
        if (!batch.empty()) return;
        meter_.give_back(level.bytes);
        recent_[level.estimate % recent_.size()] = nullptr;
        levels_.erase(levels_.begin());
    }
}

}  // namespace unvex::search
