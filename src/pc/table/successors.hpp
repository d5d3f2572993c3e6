#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <unvex/core/simd.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/pc/placements.hpp>
#include <unvex/pc/table/field_map.hpp>
#include <unvex/pc/table/tiling.hpp>

namespace unvex::pc {

// For each of some fields or classes, one list of targets a piece, all stored end to end.
template <typename Target>
struct TargetLists {
    std::vector<Target> targets;
    std::vector<std::uint32_t> bounds{0};

    [[nodiscard]] std::size_t sources() const { return bounds.size() / piece_count; }

    [[nodiscard]] std::span<const Target> of(std::size_t source, Piece piece) const {
        const std::size_t list = source * piece_count + id(piece);
        return {targets.data() + bounds[list], targets.data() + bounds[list + 1]};
    }

    [[nodiscard]] std::span<const Target> all_of(std::size_t source) const {
        return {targets.data() + bounds[source * piece_count], targets.data() + bounds[(source + 1) * piece_count]};
    }

    // Ends the list of one piece: the targets added since the last call.
    void end_list() { bounds.push_back(static_cast<std::uint32_t>(targets.size())); }
};

// Makes the moves of many fields at once.
class Successors {
public:
    // A good number of fields for one call: the results stay in the cache.
    static constexpr std::size_t batch_size = 2048;

    Successors(const Kicks& kicks, InstructionSet instructions)
        : instructions_{instructions}, placements_{placements_of_every_piece(kicks)} {}

    // The targets that may still lead to a perfect clear, in any order and perhaps with repeats.
    [[nodiscard]] TargetLists<Field> candidates(std::span<const NumberedField> fields) const;

    // The numbers of the targets that `kept` holds, ascending and without repeats.
    [[nodiscard]] TargetLists<std::uint32_t> among(std::span<const NumberedField> fields, const FieldMap& kept) const;

private:
    void add_list(Field field, Piece piece, const Placements::PerOrientation<std::uint64_t>& positions,
                  TargetLists<Field>& lists) const;

    InstructionSet instructions_;
    PerPiece<Placements> placements_;
    TilingTest tiling_;
};

[[nodiscard]] inline std::span<const NumberedField> batch_of(const std::vector<NumberedField>& fields,
                                                             std::size_t batch) {
    return part_of(fields, batch, Successors::batch_size);
}

}  // namespace unvex::pc
