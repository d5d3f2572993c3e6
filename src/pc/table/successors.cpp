#include <unvex/pc/table/successors.hpp>

#include <algorithm>

namespace unvex::pc {

void Successors::add_list(Field field, Piece piece, const Placements::PerOrientation<std::uint64_t>& positions,
                          TargetLists<Field>& lists) const {
    // Raw hashes, since an array of fields would be cleared on every call.
    std::array<std::uint64_t, std::size_t{orientation_count} * Field::width * Field::height> found;
    std::size_t passed = 0;
    for (unsigned facing = 0; facing < orientation_count; ++facing) {
        placements_[id(piece)].for_each_target(field, facing, positions[facing], [&](Field target) {
            found[passed] = target.hash();
            passed += tiling_.passes(target) ? 1U : 0U;
        });
    }
    for (const std::uint64_t hash : std::span{found}.first(passed)) lists.targets.emplace_back(hash);
    lists.end_list();
}

TargetLists<Field> Successors::candidates(std::span<const NumberedField> fields) const {
    TargetLists<Field> lists;
    lists.bounds.reserve(fields.size() * piece_count + 1);
    vectorised(instructions_, [&](auto width) {
        using Masks = Vector<std::uint64_t, width>;
        constexpr std::size_t lanes = width / sizeof(std::uint64_t);
        for (std::size_t first = 0; first < fields.size(); first += lanes) {
            const std::size_t count = std::min(lanes, fields.size() - first);
            Masks hashes{};
            for (std::size_t lane = 0; lane < count; ++lane) hashes[lane] = fields[first + lane].field().hash();
            PerPiece<Placements::PerOrientation<Masks>> positions;
            for (const Piece piece : all_pieces) positions[id(piece)] = placements_[id(piece)].positions(hashes);

            for (std::size_t lane = 0; lane < count; ++lane) {
                for (const Piece piece : all_pieces) {
                    const auto& [north, east, south, west] = positions[id(piece)];
                    add_list(Field{hashes[lane]}, piece, {north[lane], east[lane], south[lane], west[lane]}, lists);
                }
            }
        }
    });
    return lists;
}

TargetLists<std::uint32_t> Successors::among(std::span<const NumberedField> fields, const FieldMap& kept) const {
    const TargetLists<Field> all = candidates(fields);
    std::vector<std::uint32_t> numbers = kept.numbers_of(all.targets);
    TargetLists<std::uint32_t> lists;
    lists.targets.reserve(numbers.size());
    lists.bounds.reserve(all.bounds.size());
    for (std::size_t list = 0; list + 1 < all.bounds.size(); ++list) {
        const auto first = numbers.begin() + all.bounds[list];
        const auto last = std::remove(first, numbers.begin() + all.bounds[list + 1], NumberedField::no_number);
        std::sort(first, last);
        std::unique_copy(first, last, std::back_inserter(lists.targets));
        lists.end_list();
    }
    return lists;
}

}  // namespace unvex::pc
