#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <unvex/core/budget.hpp>

namespace unvex::pc {

// Results by a key that is not zero. Keys are stored whole, so a hit is never wrong. Each key has one slot, where it
// pushes out any other: unlike a library's map, that can be prefetched and never outgrows its budget.
template <typename Value>
class Memo {
public:
    explicit Memo(const Budget& budget, std::size_t most_bytes = 8 * megabyte)
        : most_slots_{std::min(most_bytes, budget.memory / 16) / sizeof(Slot)} {}

    // Valid until the next set().
    [[nodiscard]] const Value* find(std::uint64_t key) const {
        const Slot& slot = slots_[home(key)];
        return slot.key == key ? &slot.value : nullptr;
    }

    // A default Value if there is none.
    [[nodiscard]] Value operator[](std::uint64_t key) const {
        const Value* value = find(key);
        return value == nullptr ? Value{} : *value;
    }

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[home(key)]); }

    const Value& set(std::uint64_t key, const Value& value) {
        if (++writes_ > slots_.size() && growth * slots_.size() <= most_slots_) grow();
        return (slots_[home(key)] = {key, value}).value;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        Value value{};
    };

    static constexpr std::size_t growth = 4;
    static constexpr int first_bits = 7;

    [[nodiscard]] std::size_t home(std::uint64_t key) const { return (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> shift_; }

    void grow() {
        std::vector<Slot> old(growth * slots_.size());
        old.swap(slots_);
        shift_ -= std::countr_zero(growth);
        for (const Slot& slot : old) slots_[home(slot.key)] = slot;
        writes_ = 0;
    }

    std::size_t most_slots_;
    std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << first_bits);
    int shift_ = 64 - first_bits;
    std::size_t writes_ = 0;
};

}  // namespace unvex::pc
