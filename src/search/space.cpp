#include <unvex/search/space.hpp>

#include <algorithm>
#include <stdexcept>

namespace unvex::search {

void Meter::take(std::size_t bytes) {
    budget_.require_memory(bytes_ + bytes, "the search");
    bytes_ += bytes;
    statistics_.peak_bytes = std::max(statistics_.peak_bytes, bytes_);
}

void refuse_cost(Cost move) {
    if (move == 0) throw std::invalid_argument{"a move must cost at least 1"};
    throw LimitError{"the cost of a path does not fit 32 bits"};
}

}  // namespace unvex::search
