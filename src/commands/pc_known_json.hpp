#pragma once

#include <string>

#include <unvex/commands/pc_fumen.hpp>
#include <unvex/commands/pc_setups.hpp>

namespace unvex::commands {

// How much of an answer to show.
struct Extent {
    unsigned first_pieces = 1;
    std::size_t failing = 100;
    bool glued = false;
    // The fewest in the picture of a page.
    int rows = pc::Field::height;
};

[[nodiscard]] std::string json_of(const PercentAnswer& answer, const Extent& extent);
[[nodiscard]] std::string json_of(const PathAnswer& answer, const Extent& extent);
[[nodiscard]] std::string json_of(const MinimalsAnswer& answer, const Extent& extent);
[[nodiscard]] std::string json_of(const Gallery& gallery, const Extent& extent);
[[nodiscard]] std::string json_of(const SavesAnswer& answer, const Extent& extent);
[[nodiscard]] std::string json_of(const CoverAnswer& answer, const Extent& extent);
[[nodiscard]] std::string json_of(const Converted& converted, const Extent& extent);

}  // namespace unvex::commands
