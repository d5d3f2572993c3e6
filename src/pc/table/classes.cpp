#include <unvex/pc/table/classes.hpp>

#include <algorithm>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include <unvex/core/checksum.hpp>

namespace unvex::pc {
namespace {

void append_source(TargetLists<ClassId>& to, const TargetLists<ClassId>& from, std::size_t source) {
    for (const Piece piece : all_pieces) {
        const auto targets = from.of(source, piece);
        to.targets.insert(to.targets.end(), targets.begin(), targets.end());
        to.end_list();
    }
}

// The moves of a batch of fields, with a digest for each field.
struct Batch {
    TargetLists<ClassId> moves;
    std::vector<std::uint64_t> digests;
};

// Gives each distinct set of moves in a layer a class.
class ClassNumbers {
public:
    explicit ClassNumbers(TargetLists<ClassId>& classes) : classes_{classes}, known_{0, Digest{}, Same{&classes}} {}

    ClassId add_apart(const Batch& batch, std::size_t source) {
        append_source(classes_, batch.moves, source);
        return static_cast<ClassId>(classes_.sources() - 1);
    }

    ClassId find_or_add(const Batch& batch, std::size_t source) {
        const ClassId added = add_apart(batch, source);
        const auto [entry, is_new] = known_.insert({added, static_cast<std::uint32_t>(batch.digests[source])});
        if (!is_new) {
            classes_.bounds.resize(classes_.bounds.size() - piece_count);
            classes_.targets.resize(classes_.bounds.back());
        }
        return entry->id;
    }

private:
    struct Entry {
        ClassId id;
        std::uint32_t digest;
    };

    struct Digest {
        std::size_t operator()(Entry entry) const { return entry.digest; }
    };

    struct Same {
        const TargetLists<ClassId>* classes;
        bool operator()(Entry a, Entry b) const {
            return a.digest == b.digest && std::ranges::all_of(all_pieces, [&](Piece piece) {
                       return std::ranges::equal(classes->of(a.id, piece), classes->of(b.id, piece));
                   });
        }
    };

    TargetLists<ClassId>& classes_;
    tsl::robin_set<Entry, Digest, Same> known_;
};

Batch with_digests(TargetLists<ClassId> moves) {
    Batch batch{.moves = std::move(moves), .digests = {}};
    for (std::size_t source = 0; source < batch.moves.sources(); ++source) {
        std::uint64_t list_sizes = 0;
        for (const Piece piece : all_pieces) list_sizes = list_sizes << 8 | batch.moves.of(source, piece).size();
        batch.digests.push_back(checksum(std::as_bytes(batch.moves.all_of(source)), list_sizes));
    }
    return batch;
}

// Keeps the layer's fields that have a move into the finished layer below, and gives them their classes.
void merge_layer(ClassGraph& graph, unsigned layer, Field start, const Successors& successors, Workers& workers,
                 const Progress& progress) {
    const std::vector<NumberedField> candidates = std::exchange(graph.fields[layer], {});
    const FieldMap next = map_of(graph.fields[layer + 1], 2 * graph.fields[layer + 1].size(), workers);
    const std::string stage = fmt::format("merging fields of {} pieces", layer);
    ClassNumbers numbers{graph.moves[layer]};
    const auto make_moves = [&](std::size_t batch, unsigned) {
        return with_digests(successors.among(batch_of(candidates, batch), next));
    };
    const auto number_fields = [&](std::size_t batch_number, const Batch& batch) {
        const auto fields = batch_of(candidates, batch_number);
        for (std::size_t source = 0; source < fields.size(); ++source) {
            const Field field = fields[source].field();
            if (batch.moves.all_of(source).empty() && field != start) continue;
            const bool ends_a_game = field == Field::two_line_clear();
            graph.fields[layer].emplace_back(
                field, ends_a_game ? numbers.add_apart(batch, source) : numbers.find_or_add(batch, source));
        }
        progress(stage, batch_number * Successors::batch_size + fields.size(), candidates.size());
    };
    workers.in_order(parts_of(candidates.size(), Successors::batch_size), make_moves, number_fields);
}

}  // namespace

ClassGraph merge_into_classes(FieldLayers candidates, Field start, const Successors& successors, Workers& workers,
                              const Progress& progress) {
    ClassGraph graph{.fields = std::move(candidates), .moves = {}};
    graph.fields.back() = {NumberedField{Field::four_line_clear(), 0}};
    graph.moves.back().bounds.resize(piece_count + 1);
    for (unsigned layer = Field::pieces_to_fill; layer-- > 0;) {
        merge_layer(graph, layer, start, successors, workers, progress);
    }
    return graph;
}

}  // namespace unvex::pc
