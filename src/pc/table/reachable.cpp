#include <unvex/pc/table/reachable.hpp>

#include <algorithm>
#include <atomic>
#include <numeric>

#include <fmt/core.h>

namespace unvex::pc {
namespace {

// The map of reached fields can only grow between rounds.
constexpr std::size_t batches_per_round = 64;

// Sorted fields share their upper rows with their neighbours, so the lanes of a vector finish together and the tiling
// test stays in the cache. This is a radix sort, a row at a time.
std::vector<NumberedField> sorted(std::vector<NumberedField> fields, Workers& workers) {
    using RowStarts = std::array<std::size_t, Field::bottom_row + 2>;
    const auto distribute = [](std::span<const NumberedField> from, std::span<NumberedField> to, int row) {
        const auto cells = [row](NumberedField entry) {
            return entry.field().hash() >> row * Field::width & Field::bottom_row;
        };
        RowStarts next{};
        for (const NumberedField entry : from) ++next[cells(entry) + 1];
        std::partial_sum(next.begin(), next.end(), next.begin());
        const RowStarts starts = next;
        for (const NumberedField entry : from) to[next[cells(entry)]++] = entry;
        return starts;
    };
    std::vector<NumberedField> spare(fields.size());
    const RowStarts starts = distribute(fields, spare, Field::height - 1);
    workers.for_each(starts.size() - 1, [&](std::size_t top_row, unsigned) {
        const std::size_t count = starts[top_row + 1] - starts[top_row];
        const auto part = std::span{fields}.subspan(starts[top_row], count);
        const auto spare_part = std::span{spare}.subspan(starts[top_row], count);
        distribute(spare_part, part, 0);
        distribute(part, spare_part, 1);
        distribute(spare_part, part, 2);
    });
    return fields;
}

std::vector<NumberedField> next_layer(const std::vector<NumberedField>& layer, const Successors& successors,
                                      Workers& workers, const std::function<void(std::size_t)>& report) {
    FieldMap reached{0};
    std::atomic<std::size_t> reached_count = 0;
    const std::size_t batches = parts_of(layer.size(), Successors::batch_size);
    for (std::size_t first = 0; first < batches; first += batches_per_round) {
        std::vector<std::vector<NumberedField>> found(std::min(batches_per_round, batches - first));
        std::atomic<std::size_t> most_after_round = reached_count.load();
        workers.for_each(found.size(), [&](std::size_t batch, unsigned) {
            const std::vector<Field> targets = successors.candidates(batch_of(layer, first + batch)).targets;
            found[batch].reserve(targets.size());
            for (const Field target : targets) found[batch].emplace_back(target, 0);
            most_after_round += targets.size();
        });
        if (most_after_round > reached.most_fields()) {
            reached = map_of(reached.entries(reached_count), 2 * most_after_round, workers);
        }
        workers.for_each(found.size(),
                         [&](std::size_t batch, unsigned) { reached_count += reached.insert(found[batch]); });
        report(std::min(layer.size(), (first + found.size()) * Successors::batch_size));
    }
    return sorted(reached.entries(reached_count), workers);
}

}  // namespace

FieldMap map_of(const std::vector<NumberedField>& fields, std::size_t most_fields, Workers& workers) {
    FieldMap map{most_fields};
    workers.for_each(parts_of(fields.size(), Successors::batch_size),
                     [&](std::size_t batch, unsigned) { map.insert(batch_of(fields, batch)); });
    return map;
}

FieldLayers reachable_fields(Field start, const Successors& successors, Workers& workers, const Progress& progress) {
    FieldLayers layers;
    layers[start.placed()].emplace_back(start, 0);
    for (unsigned layer = start.placed(); layer + 1 < layer_count; ++layer) {
        const std::string stage = fmt::format("placing piece {} of {}", layer + 1, Field::pieces_to_fill);
        layers[layer + 1] = next_layer(layers[layer], successors, workers,
                                       [&](std::size_t done) { progress(stage, done, layers[layer].size()); });
    }
    return layers;
}

}  // namespace unvex::pc
