#pragma once

#include <vector>

#include <unvex/pc/table/classes.hpp>

namespace unvex::pc {

// How a layer's classes are laid out for the search. Any arrangement gives the same answers.
struct Arrangement {
    // The old number of each class in the new order, and the new number of each in the old order. Classes that the
    // same pieces can build stand together, so a query reads a few dense stretches of the table.
    std::vector<ClassId> old_numbers;
    std::vector<ClassId> new_numbers;
    // By old number, a guess at how good the class is. A search that tries the best first finds a sure win early.
    std::vector<float> promise;
};

[[nodiscard]] PerLayer<Arrangement> arrange(const ClassGraph& graph, Workers& workers);

}  // namespace unvex::pc
