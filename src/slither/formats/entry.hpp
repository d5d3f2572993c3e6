#pragma once

#include <cstddef>
#include <string>

#include <unvex/slither/rules.hpp>

namespace unvex::slither {

// A puzzle as a file holds it.
struct Entry {
    // Empty if the file gives none.
    std::string name;
    Puzzle puzzle;
    // A solution, whole or in part. Empty if there is none.
    Marks marks{};
    // Where it starts, counted from 1.
    std::size_t line = 0;
};

}  // namespace unvex::slither
