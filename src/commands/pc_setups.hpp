#pragma once

// Shapes that need not be perfect clears: the ways to build one, and which queues can.

#include <unvex/commands/pc_known.hpp>
#include <unvex/pc/known/cover.hpp>

namespace unvex::commands {

struct CoverRequest {
    // Each a set-up, or a file with a fumen a line. `#2:5` after a fumen picks its pages.
    std::vector<Input> setups;
    // Its field is not used.
    Situation situation;
    // As solution-finder names it.
    std::string mode = "normal";
    std::optional<unsigned> most_soft_drops;
    std::optional<unsigned> most_clears;
    bool with_mirrors = false;
    // Credits a queue only to the first set-up that it can build.
    bool by_priority = false;
};

struct CoverAnswer {
    pc::Queues queues;
    std::vector<std::string> fumens;
    std::vector<pc::QueueSet> covered;
    std::size_t any = 0;
    std::size_t all = 0;
};

[[nodiscard]] CoverAnswer pc_cover(const CoverRequest& request, const Context& context);

struct SetupRequest {
    enum class Exclude : std::uint8_t { none, holes, strict_holes };

    Situation situation;
    // Colours, as a piece's letter or solution-finder's name. Cells of any other are solid.
    std::string fill;
    std::optional<std::string> margin;
    std::optional<std::string> free;
    Exclude exclude = Exclude::none;
};

// The solutions have their orders.
[[nodiscard]] Gallery pc_setup(const SetupRequest& request, const Context& context);

}  // namespace unvex::commands
