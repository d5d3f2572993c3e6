#include <unvex/search/cost_list.hpp>

namespace unvex::search {

void CostList::add_run_around(Cost cost) {
    meter_.take(2 * sizeof(Run) + run_length);
    runs_.push_back({cost - std::min(cost, most_offset / 2), std::vector<std::uint8_t>(run_length), {}});
}

void CostList::widen(Run& run) {
    meter_.take(run_length * sizeof(Cost));
    run.whole.reserve(run_length);
    for (const std::uint8_t offset : std::exchange(run.offsets, {})) run.whole.push_back(run.base + offset);
    meter_.give_back(run_length);
}

}  // namespace unvex::search
