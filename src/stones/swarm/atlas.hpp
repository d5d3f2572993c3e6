#pragma once

#include <array>
#include <vector>

#include <tsl/robin_map.h>

#include <unvex/stones/rules.hpp>

namespace unvex::stones {

// Numbers the cells of the infinite grid as a search comes to them, so nothing is ever clipped.
class Atlas {
public:
    using Neighbours = std::array<unsigned, directions.size()>;

    void clear() {
        slots_.clear();
        entries_.clear();
    }

    [[nodiscard]] unsigned size() const { return static_cast<unsigned>(entries_.size()); }
    [[nodiscard]] Cell cell_of(unsigned slot) const { return entries_[slot].cell; }

    [[gnu::noinline]] unsigned slot_of(Cell cell) {
        const auto [place, is_new] = slots_.try_emplace(cell, size());
        if (is_new) entries_.push_back({cell, {unknown}});
        return place->second;
    }

    // Gives slots to a cell's neighbours.
    void explore(unsigned slot) {
        if (entries_[slot].neighbours[0] != unknown) return;
        for (std::size_t direction = 0; direction < directions.size(); ++direction) {
            const unsigned neighbour = slot_of(cell_of(slot) + directions[direction]);
            entries_[slot].neighbours[direction] = neighbour;
        }
    }

    // The cell must have been explored. Valid until the next new slot.
    [[nodiscard]] const Neighbours& neighbours(unsigned slot) const { return entries_[slot].neighbours; }

private:
    static constexpr unsigned unknown = ~0U;

    struct Entry {
        Cell cell;
        Neighbours neighbours;
    };

    struct Hash {
        std::size_t operator()(Cell cell) const {
            const std::uint64_t mixed = static_cast<std::uint64_t>(cell.row) * 0x9e3779b97f4a7c15 +
                                        static_cast<std::uint64_t>(cell.col) * 0xc2b2ae3d27d4eb4f;
            return mixed >> 40;
        }
    };

    tsl::robin_map<Cell, unsigned, Hash> slots_;
    std::vector<Entry> entries_;
};

}  // namespace unvex::stones
