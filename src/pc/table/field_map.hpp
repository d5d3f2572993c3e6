#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/pages.hpp>
#include <unvex/pc/rules.hpp>

namespace unvex::pc {

// A field and a 24-bit number in one word, ordered by field.
class NumberedField {
public:
    static constexpr unsigned number_bits = 24;
    static constexpr std::uint32_t no_number = (1U << number_bits) - 1;

    constexpr NumberedField() = default;
    constexpr NumberedField(Field field, std::uint32_t number) : word_{field.hash() << number_bits | number} {}

    [[nodiscard]] constexpr Field field() const { return Field{word_ >> number_bits}; }
    [[nodiscard]] constexpr std::uint32_t number() const { return word_ & no_number; }
    constexpr auto operator<=>(const NumberedField&) const = default;

private:
    std::uint64_t word_ = 0;
};

// A hash table of fields other than the empty one. Unlike a library's, it takes eight bytes a slot and lets threads
// insert without locks, and it works on lists so that the cache misses overlap.
class FieldMap {
public:
    explicit FieldMap(std::size_t most_fields)
        : pages_{Pages::zeroed((2 * most_fields + 1) * sizeof(NumberedField), Pages::Size::huge)},
          slots_{pages_.as<std::atomic<NumberedField>>()} {}

    [[nodiscard]] std::size_t most_fields() const { return slots_.size() / 2; }

    // Adds the fields that are not there yet, and returns how many those were.
    std::size_t insert(std::span<const NumberedField> entries) {
        std::size_t added = 0;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            if (index + look_ahead < entries.size()) {
                __builtin_prefetch(&slots_[home(entries[index + look_ahead].field())]);
            }
            const NumberedField entry = entries[index];
            for (NumberedField found; found.field() != entry.field();) {
                std::atomic<NumberedField>& slot = slot_for(entry.field());
                found = slot.load(std::memory_order_relaxed);
                if (found == NumberedField{} && slot.compare_exchange_strong(found, entry, std::memory_order_relaxed)) {
                    ++added;
                    break;
                }
            }
        }
        return added;
    }

    // The number of each field, or no_number.
    [[nodiscard]] std::vector<std::uint32_t> numbers_of(std::span<const Field> fields) const {
        std::vector<std::uint32_t> numbers(fields.size());
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (index + look_ahead < fields.size()) __builtin_prefetch(&slots_[home(fields[index + look_ahead])]);
            const NumberedField found = slot_for(fields[index]).load(std::memory_order_relaxed);
            numbers[index] = found == NumberedField{} ? NumberedField::no_number : found.number();
        }
        return numbers;
    }

    // In no particular order. `known_count` is the sum of what insert returned.
    [[nodiscard]] std::vector<NumberedField> entries(std::size_t known_count) const {
        std::vector<NumberedField> all(known_count + 1);
        std::size_t count = 0;
        for (const auto& slot : slots_) {
            all[count] = slot.load(std::memory_order_relaxed);
            count += all[count] == NumberedField{} ? 0U : 1U;
        }
        all.resize(count);
        return all;
    }

private:
    static constexpr std::size_t look_ahead = 24;

    [[nodiscard]] std::size_t home(Field field) const {
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        return (field.hash() * golden_ratio >> 32) * slots_.size() >> 32;
    }

    // The slot that holds the field, or the free one where it belongs.
    [[nodiscard]] std::atomic<NumberedField>& slot_for(Field field) const {
        for (std::size_t slot = home(field);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
            const Field found = slots_[slot].load(std::memory_order_relaxed).field();
            if (found == field || found == Field{}) return slots_[slot];
        }
    }

    Pages pages_;
    std::span<std::atomic<NumberedField>> slots_;
};

}  // namespace unvex::pc
