#pragma once

#include <unvex/slither/search/search.hpp>

namespace unvex::slither {

// Makes a fact of every edge that all solutions share, as far as the work limit allows. `marks`, if any, are those that
// the search was given, and `solution` agrees with them.
void prove_shared_edges(Search& search, const Puzzle& puzzle, const Loop& solution, std::uint64_t work_limit,
                        const Marks& marks = {});

}  // namespace unvex::slither
