#include <unvex/pc/solver/sweep.hpp>

#include <algorithm>

namespace unvex::pc {

void Sweep::run(const Game& game, Breadth breadth, const Table& table, std::size_t kept_bytes, Workers& workers) {
    arena_.release_all();
    evaluators_.resize(std::max<std::size_t>(evaluators_.size(), workers.count()));
    last_places_ = {};
    groups_ = plan_groups(game);
    reach_classes(groups_, game, breadth, table, arena_, workers);

    const unsigned first_layer = game.start().layer() + 1;
    const unsigned leaves = leaf_layer(game);
    last_kept_layer_ = first_layer;
    std::size_t bytes = 0;
    for (unsigned layer = first_layer; layer < leaves; ++layer) {
        rows_[layer].assign(groups_[layer].size(), {});
        storage_[layer].assign(groups_[layer].size(), {});
        const RowShape& shape = shapes_[layer] = {game, layer};
        for (const Group& group : groups_[layer]) bytes += group.size * shape.stride;
        // Paired bits do not say which piece they stand for, which matters once the last piece is in sight.
        const bool readable = shape.kind != LaneKind::paired_bits || layer == game.open_layer();
        if (bytes <= kept_bytes && readable) last_kept_layer_ = layer;
    }
    rows_[leaves].clear();
    for (const Group& leaf : groups_[leaves]) {
        rows_[leaves].push_back({.rows = std::as_bytes(std::span{*table.endings(leaves, leaf.hold)}).data()});
    }
    for (std::size_t group = 0; group < groups_[first_layer].size(); ++group) {
        evaluate(first_layer, group, game, table, workers);
    }
}

// Depth first, so that few groups have rows at any time, and those are still in the cache when they are used.
void Sweep::evaluate(unsigned layer, std::size_t group, const Game& game, const Table& table, Workers& workers) {
    if (rows_[layer][group].rows != nullptr) return;
    const std::vector<std::size_t> children = groups_[layer][group].children();
    for (const std::size_t child : children) evaluate(layer + 1, child, game, table, workers);
    make_rows(layer, group, game, table, workers);
    if (knows(layer + 1) || layer + 1 == leaf_layer(game)) return;
    for (const std::size_t child : children) {
        if (--groups_[layer + 1][child].parents > 0) continue;
        arena_.release(storage_[layer + 1][child].index);
        arena_.release(storage_[layer + 1][child].rows);
    }
}

void Sweep::make_rows(unsigned layer, std::size_t group_number, const Game& game, const Table& table,
                      Workers& workers) {
    const Budget& budget = workers.budget();
    const Group& group = groups_[layer][group_number];
    Storage& storage = storage_[layer][group_number];
    const std::size_t layer_words = parts_of(table.summary().classes[layer], ClassWord::classes);
    const std::size_t stride = shapes_[layer].stride;
    storage.index = arena_.allocate(layer_words * sizeof(std::uint16_t), budget);
    storage.rows = arena_.allocate(group.size * stride + widest_register, budget);

    GroupJob job{.game = game,
                 .table = table,
                 .layer = layer,
                 .group = group,
                 .reduction = {game, layer, group, budget.instructions},
                 .children = rows_[layer + 1],
                 .rows = storage.rows.data()};
    constexpr std::size_t states_per_task = 4096;
    const std::size_t words_per_task = group.words.size() / (group.size / states_per_task + 1) + 1;
    workers.for_each(parts_of(group.words.size(), words_per_task), [&](std::size_t task, unsigned worker) {
        if (!evaluators_[worker]) evaluators_[worker] = std::make_unique_for_overwrite<Evaluator>();
        evaluators_[worker]->evaluate(job, part_of(group.words, task, words_per_task), budget.instructions);
    });
    storage.rows = arena_.shrink(storage.rows, job.rows_used * stride + widest_register);

    const std::span places = elements_of<std::uint16_t>(storage.index);
    std::ranges::fill(places, static_cast<std::uint16_t>(group.words.size()));
    for (std::size_t place = 0; place < group.words.size(); ++place) {
        places[group.words[place].index] = static_cast<std::uint16_t>(place);
    }
    rows_[layer][group_number] = {
        .place_of_word = places.data(), .words = group.words.data(), .rows = storage.rows.data()};
}

std::uint32_t Sweep::wins_of(const Game& game, Position position) {
    const unsigned layer = position.layer();
    const RowShape& shape = shapes_[layer];
    // Siblings are looked up one after another, and have the same lane of the same group.
    Place& place = last_places_[layer][id(position.hold())];
    if (const std::uint64_t key = position.with_class(0).key(); place.key != key) {
        place = {.key = key, .rows = nullptr, .lane = 0};
        // Puts the previews back into the bag, last first.
        Bag bag = position.bag();
        std::size_t lanes_per_piece = 1;
        for (unsigned slot = shape.final_slot; slot >= shape.first_slot; --slot) {
            const Piece piece = position.queue()[slot];
            bag = game.bag_before(slot, piece, bag);
            place.lane += bag.rank(piece) * lanes_per_piece;
            lanes_per_piece *= bag.size();
        }
        place.rows = &rows_[layer][find_group(groups_[layer], position.hold(), bag)];
    }
    const ClassWord& word = place.rows->word_of(position.class_id());
    if (!word.contains(position.class_id())) return 0;
    const std::uint32_t value =
        shape.lane(place.rows->rows + word.row_of(position.class_id()) * shape.stride, place.lane);
    return layer == game.open_layer() && shape.has_bits() ? PieceSet{value}.size() : value;
}

}  // namespace unvex::pc
