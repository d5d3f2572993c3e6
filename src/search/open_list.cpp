#include <unvex/search/open_list.hpp>

namespace unvex::search {

OpenList::Level& OpenList::level_for(std::uint64_t estimate) {
    Level& level = levels_[estimate];
    level.estimate = estimate;
    recent_[estimate % recent_.size()] = &level;
    return level;
}

void OpenList::make_room(Level& level, std::size_t place) {
    const auto take = [&](std::size_t bytes) {
        meter_.take(bytes);
        level.bytes += bytes;
    };
    if (place >= level.stacks.size()) {
        take(2 * sizeof(Level) + (place + 1 - level.stacks.size()) * sizeof(std::vector<Entry>));
        level.stacks.resize(place + 1);
    }
    std::vector<Entry>& stack = level.stacks[place];
    const std::size_t more = stack.size() / 2 + 8;
    take(more * sizeof(Entry));
    stack.reserve(stack.size() + more);
}

void OpenList::pop(std::size_t most, std::vector<Entry>& batch) {
    batch.clear();
    while (batch.empty() && !levels_.empty()) {
        Level& level = levels_.begin()->second;
        while (batch.size() < most && level.first_in_use < level.stacks.size()) {
            std::vector<Entry>& stack = level.stacks[level.first_in_use];
            for (; batch.size() < most && !stack.empty(); stack.pop_back()) batch.push_back(stack.back());
            level.first_in_use += stack.empty() ? 1U : 0U;
        }
        if (!batch.empty()) return;
        meter_.give_back(level.bytes);
        recent_[level.estimate % recent_.size()] = nullptr;
        levels_.erase(levels_.begin());
    }
}

}  // namespace unvex::search
