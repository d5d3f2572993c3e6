#pragma once

#include <vector>

#include <unvex/search/space.hpp>

namespace unvex::search {

// A cost for each state. States that are found together mostly have costs that are close, so a run of them keeps a byte
// each until one does not fit.
class CostList {
public:
    // The meter must outlive it.
    explicit CostList(Meter& meter) : meter_{meter} {}

    [[nodiscard]] Cost operator[](std::uint32_t number) const {
        const Run& run = runs_[number / run_length];
        return run.whole.empty() ? run.base + run.offsets[number % run_length] : run.whole[number % run_length];
    }

    void prefetch(std::uint32_t number) const {
        const Run& run = runs_[number / run_length];
        if (run.whole.empty()) return __builtin_prefetch(&run.offsets[number % run_length]);
        __builtin_prefetch(&run.whole[number % run_length]);
    }

    void set(std::uint32_t number, Cost cost) {
        Run& run = runs_[number / run_length];
        if (run.whole.empty() && cost - run.base > most_offset) [[unlikely]] {
            widen(run);
        }
        if (run.whole.empty()) {
            run.offsets[number % run_length] = static_cast<std::uint8_t>(cost - run.base);
        } else {
            run.whole[number % run_length] = cost;
        }
    }

    void push_back(Cost cost) {
        if (size_ % run_length == 0) [[unlikely]] {
            add_run_around(cost);
        }
        set(size_++, cost);
    }

private:
    static constexpr std::uint32_t run_length = 4096;
    static constexpr Cost most_offset = 255;

    // One of the lists is empty.
    struct Run {
        Cost base;
        std::vector<std::uint8_t> offsets;
        std::vector<Cost> whole;
    };

    void add_run_around(Cost cost);
    void widen(Run& run);

    Meter& meter_;
    std::vector<Run> runs_;
    std::uint32_t size_ = 0;
};

}  // namespace unvex::search
