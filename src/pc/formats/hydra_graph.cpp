#include <unvex/pc/formats/hydra_graph.hpp>

#include <string>

#include <fmt/core.h>

#include <unvex/core/checksum.hpp>
#include <unvex/core/errors.hpp>

namespace unvex::pc {
namespace {

constexpr std::size_t hash_bytes = 5;
constexpr std::size_t index_bytes = 3;

// The size and the XXH3 of the file whose MD5 Hydra publishes.
constexpr std::size_t graph_size = 510'917'451;
constexpr std::uint64_t graph_checksum = 0x7e1672382546ed5b;

std::string records_of(std::span<const NumberedField> fields, const TargetLists<std::uint32_t>& moves) {
    std::string records;
    for (std::size_t source = 0; source < fields.size(); ++source) {
        for (std::size_t byte = hash_bytes; byte-- > 0;) {
            records += static_cast<char>(fields[source].field().hash() >> 8 * byte);
        }
        for (const Piece piece : all_pieces) {
            const auto targets = moves.of(source, piece);
            records += static_cast<char>(targets.size());
            for (const std::uint32_t target : targets) {
                for (std::size_t byte = 0; byte < index_bytes; ++byte) records += static_cast<char>(target >> 8 * byte);
            }
        }
    }
    return records;
}

}  // namespace

// The table has moves between classes only, so the moves between fields come from the rules again.
void write_hydra_graph(const Table& table, const ByteSink& sink, Workers& workers, const Progress& progress) {
    std::vector<NumberedField> fields;
    fields.reserve(table.summary().fields);
    for (std::uint32_t index = 0; index < table.summary().fields; ++index) {
        fields.emplace_back(table.field_at(index), index);
    }
    const FieldMap indices = map_of(fields, fields.size(), workers);
    const Successors successors{Kicks{usual_kicks}, workers.budget().instructions};
    const std::size_t batches = parts_of(fields.size(), Successors::batch_size);
    workers.in_order(
        batches,
        [&](std::size_t batch, unsigned) {
            return records_of(batch_of(fields, batch), successors.among(batch_of(fields, batch), indices));
        },
        [&](std::size_t batch, const std::string& records) {
            sink(records);
            progress("exporting", batch + 1, batches);
        });
}

FieldLayers read_hydra_graph(std::span<const std::byte> bytes) {
    if (bytes.size() != graph_size) {
        throw InputError{fmt::format("not a whole graph.bin: it has {} bytes, not {}", bytes.size(), graph_size)};
    }
    if (checksum(bytes) != graph_checksum) throw InputError{"this graph.bin is damaged: its checksum is wrong"};
    FieldLayers layers;
    while (!bytes.empty()) {
        std::uint64_t hash = 0;
        for (const std::byte byte : bytes.first(hash_bytes)) hash = hash << 8 | std::to_integer<std::uint64_t>(byte);
        layers[Field{hash}.placed()].emplace_back(Field{hash}, 0);
        bytes = bytes.subspan(hash_bytes);
        for (std::size_t piece = 0; piece < piece_count; ++piece) {
            bytes = bytes.subspan(1 + index_bytes * std::to_integer<std::size_t>(bytes.front()));
        }
    }
    return layers;
}

}  // namespace unvex::pc
