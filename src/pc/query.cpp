#include <unvex/pc/query.hpp>

#include <fmt/core.h>

#include <unvex/core/errors.hpp>

namespace unvex::pc {

void require_queue_length(std::size_t pieces) {
    if (pieces >= least_see && pieces <= most_see) return;
    throw InputError{
        fmt::format("a queue has {} to {} pieces, counting the held one, not {}", least_see, most_see, pieces)};
}

}  // namespace unvex::pc
