#pragma once

// The blocks of the table file, in order:
//
//   summary       a TableSummary
//   field index   the first hash of each block of fields
//   standings     for each class of layer 3, its place by promise in 16 bits, with 0 the best
//   endings       for layers 7 to 10 and each held piece, then without hold: the Endings of every class
//   moves         for layers 0 to 9 and each piece, a tile for every 256 classes:
//                 257 bounds of 16 bits, then the target classes in 24 bits each, most promising first
//   fields        all fields in ascending order, 256 a block: (hash - first hash) << 21 | class, in as few bytes as
//                 the block's last field needs
//
// A search uses few pieces at each depth, so each piece's moves stand apart.

#include <array>
#include <cstdint>
#include <string_view>

#include <unvex/pc/kicks.hpp>

namespace unvex::pc {

// Change the version with anything that changes the table's meaning or layout.
inline constexpr std::string_view table_format = "unvex pc table 1";

// Those of Hydra, and of the table in the cache.
inline constexpr KickName usual_kicks = KickName::jstris;

// Layer n holds what has n pieces placed.
inline constexpr unsigned layer_count = Field::pieces_to_fill + 1;
inline constexpr unsigned two_line_layer = Field::two_line_clear().placed();

template <typename Value>
using PerLayer = std::array<Value, layer_count>;

// Fields that offer the same game share a class. Classes are numbered within their layer.
using ClassId = std::uint32_t;
inline constexpr unsigned class_bits = 21;
inline constexpr ClassId class_mask = (1U << class_bits) - 1;

// Every queue with which a class and a held piece reach the perfect clear. The last piece of the queue picks a bit,
// and the ids of the pieces before it, as the digits of an octal number, pick a byte. In the last layer the queue is
// empty, and bit 0 is set.
using Endings = std::array<std::uint8_t, 64>;
inline constexpr unsigned first_endings_layer = 7;

// The layer in which a search can keep to the most promising classes.
inline constexpr unsigned ranked_layer = 3;
using Standing = std::uint16_t;

struct TableSummary {
    PerLayer<std::uint32_t> classes;
    std::uint32_t fields;
    std::uint32_t class_moves;
    ClassId two_line_class;
};

struct TableLayout {
    static constexpr std::size_t summary_block = 0;
    static constexpr std::size_t field_index_block = 1;
    static constexpr std::size_t standings_block = 2;
    static constexpr std::size_t classes_per_tile = 256;
    static constexpr std::size_t bytes_per_target = 3;
    static constexpr std::size_t fields_per_block = 256;

    // After the ids of the held pieces: play without hold.
    static constexpr std::size_t no_hold = piece_count;

    using TileBounds = std::array<std::uint16_t, classes_per_tile + 1>;

    [[nodiscard]] static constexpr std::size_t endings_block(unsigned layer, std::size_t hold) {
        return standings_block + 1 + (layer - first_endings_layer) * (no_hold + 1) + hold;
    }

    explicit constexpr TableLayout(const TableSummary& summary) {
        std::size_t block = endings_block(layer_count, 0);
        for (unsigned layer = 0; layer < Field::pieces_to_fill; ++layer) {
            for (std::size_t& first : first_tile[layer]) {
                first = block;
                block += (summary.classes[layer] + classes_per_tile - 1) / classes_per_tile;
            }
        }
        first_field_block = block;
    }

    PerLayer<PerPiece<std::size_t>> first_tile{};
    std::size_t first_field_block = 0;
};

}  // namespace unvex::pc
