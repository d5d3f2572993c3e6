#include <unvex/pc/table/write.hpp>

#include <algorithm>
#include <limits>

#include <unvex/pc/table/arrange.hpp>

namespace unvex::pc {
namespace {

using Bytes = std::vector<std::uint8_t>;

void append_little_endian(Bytes& bytes, std::uint64_t value, std::size_t width) {
    for (std::size_t byte = 0; byte < width; ++byte) bytes.push_back(static_cast<std::uint8_t>(value >> 8 * byte));
}

// All fields, ascending, with their new class numbers.
std::vector<NumberedField> merged_fields(FieldLayers layers, const PerLayer<Arrangement>& arrangement) {
    std::vector<NumberedField> fields;
    for (unsigned layer = 0; layer < layer_count; ++layer) {
        const auto earlier = static_cast<std::ptrdiff_t>(fields.size());
        for (const NumberedField entry : std::exchange(layers[layer], {})) {
            fields.emplace_back(entry.field(), arrangement[layer].new_numbers[entry.number()]);
        }
        std::ranges::inplace_merge(fields, fields.begin() + earlier);
    }
    return fields;
}

TableSummary summary_of(const ClassGraph& graph, const std::vector<NumberedField>& fields) {
    TableSummary summary{};
    for (unsigned layer = 0; layer < layer_count; ++layer) {
        summary.classes[layer] = static_cast<std::uint32_t>(graph.moves[layer].sources());
        summary.class_moves += static_cast<std::uint32_t>(graph.moves[layer].targets.size());
    }
    summary.fields = static_cast<std::uint32_t>(fields.size());
    const NumberedField two_lines = *std::ranges::lower_bound(fields, NumberedField{Field::two_line_clear(), 0});
    summary.two_line_class = two_lines.field() == Field::two_line_clear() ? two_lines.number() : ~ClassId{0};
    return summary;
}

std::vector<Standing> standings_of(const Arrangement& layer) {
    std::vector<ClassId> best_first = layer.old_numbers;
    std::ranges::stable_sort(best_first, std::greater{}, [&](ClassId old_number) { return layer.promise[old_number]; });
    std::vector<Standing> standings(best_first.size());
    for (std::size_t place = 0; place < best_first.size(); ++place) {
        const std::size_t scaled = place * std::numeric_limits<Standing>::max() / best_first.size();
        standings[layer.new_numbers[best_first[place]]] = static_cast<Standing>(scaled);
    }
    return standings;
}

// Adds the queues that start with `first` and go on as `rest` allows, in a layer with `queue_length` pieces to come.
void add_endings(Endings& endings, unsigned queue_length, Piece first, const Endings& rest) {
    if (queue_length == 1) {
        endings[0] |= static_cast<std::uint8_t>(rest[0] << id(first));
        return;
    }
    const std::size_t rest_bytes = std::size_t{1} << 3 * (queue_length - 2);
    for (std::size_t byte = 0; byte < rest_bytes; ++byte) endings[id(first) * rest_bytes + byte] |= rest[byte];
}

void write_endings(const ClassGraph& graph, const PerLayer<Arrangement>& arrangement, BlockTableWriter& file) {
    PerLayer<std::array<std::vector<Endings>, TableLayout::no_hold + 1>> endings;
    endings.back().fill({Endings{1}});
    for (unsigned layer = Field::pieces_to_fill - 1; layer >= first_endings_layer; --layer) {
        const auto endings_of = [&](ClassId source, std::size_t hold) {
            Endings own{};
            const auto add_moves = [&](Piece active, Piece placed, std::size_t held) {
                for (const ClassId target : graph.moves[layer].of(source, placed)) {
                    const Endings& rest = endings[layer + 1][held][arrangement[layer + 1].new_numbers[target]];
                    add_endings(own, Field::pieces_to_fill - layer, active, rest);
                }
            };
            for (const Piece active : all_pieces) {
                add_moves(active, active, hold);
                if (hold != TableLayout::no_hold) add_moves(active, all_pieces[hold], id(active));
            }
            return own;
        };
        for (std::size_t hold = 0; hold <= TableLayout::no_hold; ++hold) {
            for (const ClassId source : arrangement[layer].old_numbers) {
                endings[layer][hold].push_back(endings_of(source, hold));
            }
        }
    }
    for (unsigned layer = first_endings_layer; layer < layer_count; ++layer) {
        for (const std::vector<Endings>& block : endings[layer]) file.append(block);
    }
}

// One tile for each piece.
PerPiece<Bytes> tiles_of(const TargetLists<ClassId>& moves, std::span<const ClassId> sources, const Arrangement& next) {
    PerPiece<Bytes> tiles;
    PerPiece<TableLayout::TileBounds> bounds{};
    tiles.fill(Bytes(sizeof(TableLayout::TileBounds)));
    std::vector<std::pair<float, ClassId>> ranked;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        for (const Piece piece : all_pieces) {
            ranked.clear();
            for (const ClassId target : moves.of(sources[index], piece)) {
                ranked.emplace_back(-next.promise[target], next.new_numbers[target]);
            }
            std::ranges::sort(ranked);
            for (const auto& [rank, target] : ranked) {
                append_little_endian(tiles[id(piece)], target, TableLayout::bytes_per_target);
            }
            bounds[id(piece)][index + 1] = static_cast<std::uint16_t>(bounds[id(piece)][index] + ranked.size());
        }
    }
    for (const Piece piece : all_pieces) store(tiles[id(piece)].data(), bounds[id(piece)]);
    return tiles;
}

Bytes block_of(std::span<const NumberedField> fields) {
    const auto packed = [&](NumberedField entry) {
        return (entry.field().hash() - fields.front().field().hash()) << class_bits | entry.number();
    };
    const std::size_t width = parts_of(std::bit_width(packed(fields.back()) | class_mask), 8);
    Bytes bytes;
    for (const NumberedField entry : fields) append_little_endian(bytes, packed(entry), width);
    return bytes;
}

}  // namespace

void write_table(ClassGraph graph, BlockTableWriter& file, Workers& workers, const Progress& progress) {
    constexpr unsigned steps = Field::pieces_to_fill + 2;
    const auto report = [&](unsigned step) { progress("writing the table", step, steps); };
    report(0);
    const PerLayer<Arrangement> arrangement = arrange(graph, workers);
    const std::vector<NumberedField> fields = merged_fields(std::move(graph.fields), arrangement);
    file.append(std::array{summary_of(graph, fields)});

    std::vector<std::uint64_t> first_hashes;
    for (std::size_t first = 0; first < fields.size(); first += TableLayout::fields_per_block) {
        first_hashes.push_back(fields[first].field().hash());
    }
    file.append(first_hashes);
    file.append(standings_of(arrangement[ranked_layer]));
    write_endings(graph, arrangement, file);

    for (unsigned layer = 0; layer < Field::pieces_to_fill; ++layer) {
        report(layer + 1);
        const std::vector<ClassId>& sources = arrangement[layer].old_numbers;
        std::vector<PerPiece<Bytes>> tiles(parts_of(sources.size(), TableLayout::classes_per_tile));
        workers.for_each(tiles.size(), [&](std::size_t tile, unsigned) {
            tiles[tile] = tiles_of(graph.moves[layer], part_of(sources, tile, TableLayout::classes_per_tile),
                                   arrangement[layer + 1]);
        });
        for (const Piece piece : all_pieces) {
            for (const PerPiece<Bytes>& tile : tiles) file.append(tile[id(piece)]);
        }
    }
    report(steps - 1);
    workers.in_order(
        first_hashes.size(),
        [&](std::size_t block, unsigned) { return block_of(part_of(fields, block, TableLayout::fields_per_block)); },
        [&](std::size_t, const Bytes& block) { file.append(block); });
    file.commit();
    report(steps);
}

}  // namespace unvex::pc
