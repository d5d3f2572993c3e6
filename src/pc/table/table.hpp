#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <unvex/core/block_table.hpp>
#include <unvex/core/progress.hpp>
#include <unvex/core/simd.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/pc/table/layout.hpp>

namespace unvex::pc {

// The classes that one piece leads to from one class.
struct Targets {
    const std::byte* packed;
    std::size_t count;

    [[nodiscard]] ClassId operator[](std::size_t index) const {
        return load<ClassId>(packed + index * TableLayout::bytes_per_target) & class_mask;
    }
};

// The moves of one piece from the classes of one layer.
class PieceMoves {
public:
    PieceMoves(const BlockTable& blocks, std::size_t first_tile) : blocks_{&blocks}, first_tile_{first_tile} {}

    [[nodiscard]] Targets from(ClassId source) const {
        const std::byte* tile = blocks_->data(first_tile_ + source / TableLayout::classes_per_tile);
        const std::byte* bounds = tile + source % TableLayout::classes_per_tile * sizeof(std::uint16_t);
        const std::size_t first = load<std::uint16_t>(bounds);
        const std::size_t end = load<std::uint16_t>(bounds + sizeof(std::uint16_t));
        return {tile + sizeof(TableLayout::TileBounds) + first * TableLayout::bytes_per_target, end - first};
    }

    void prefetch(ClassId source) const {
        const std::byte* tile = blocks_->data_if_checked(first_tile_ + source / TableLayout::classes_per_tile);
        __builtin_prefetch(tile + source % TableLayout::classes_per_tile * sizeof(std::uint16_t));
    }

private:
    const BlockTable* blocks_;
    std::size_t first_tile_;
};

// Every field between a start, which is usually the empty one, and the four-line perfect clear, mapped from disk. Safe
// to share between threads. Any call throws UnusableTable rather than read a damaged block.
class Table {
public:
    struct Entry {
        // The field's place among all fields in ascending order, as in Hydra's graph.bin.
        std::uint32_t index;
        ClassId class_id;
    };

    // The kicks must be those that it was built with.
    explicit Table(const std::filesystem::path& path, KickName kicks = usual_kicks);

    [[nodiscard]] KickName kicks() const { return kicks_; }
    [[nodiscard]] const TableSummary& summary() const { return summary_; }
    [[nodiscard]] std::size_t file_size() const { return blocks_.file_size(); }
    [[nodiscard]] std::optional<Entry> find(Field field) const;
    [[nodiscard]] Field field_at(std::uint32_t index) const;

    [[nodiscard]] PieceMoves moves(unsigned layer, Piece piece) const {
        return {blocks_, layout_.first_tile[layer][id(piece)]};
    }

    // Indexed by class, for layers from first_endings_layer on.
    [[nodiscard]] const Endings* endings(unsigned layer, Piece hold) const { return endings_block(layer, id(hold)); }
    [[nodiscard]] const Endings* endings_without_hold(unsigned layer) const {
        return endings_block(layer, TableLayout::no_hold);
    }

    // Indexed by class, for the ranked layer.
    [[nodiscard]] std::span<const Standing> standings() const {
        return blocks_.block<Standing>(TableLayout::standings_block);
    }

    // Checks every block now, instead of when it is first used.
    void verify(Workers& workers) const;

private:
    class FieldBlock;

    [[nodiscard]] FieldBlock field_block(std::size_t number) const;

    [[nodiscard]] const Endings* endings_block(unsigned layer, std::size_t hold) const {
        return static_cast<const Endings*>(
            static_cast<const void*>(blocks_.data(TableLayout::endings_block(layer, hold))));
    }

    KickName kicks_;
    BlockTable blocks_;
    TableSummary summary_;
    TableLayout layout_;
};

}  // namespace unvex::pc
