#include <gtest/gtest.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/workers.hpp>

namespace unvex {
namespace {

TEST(Threads, ResultsArriveInOrderAndWorkersAreNotShared) {
    for (const unsigned threads : {1U, 2U, 64U}) {
        Workers workers{{.threads = threads, .deadline = {}}};
        std::vector<std::atomic<int>> busy(workers.count());
        std::size_t expected = 0;
        const auto square = [&](std::size_t task, unsigned worker) {
            EXPECT_EQ(++busy.at(worker), 1);
            --busy.at(worker);
            return task * task;
        };
        workers.in_order(5000, square, [&](std::size_t task, std::size_t product) {
            EXPECT_EQ(task, expected++);
            EXPECT_EQ(product, task * task);
        });
        EXPECT_EQ(expected, 5000);
    }
}

TEST(Threads, CancellingStopsALoop) {
    std::atomic cancelled{false};
    std::atomic done{0};
    Workers workers{{.deadline = {}, .cancelled = &cancelled}};
    EXPECT_THROW(workers.for_each(100'000, [&](std::size_t, unsigned) { cancelled = ++done > 0; }), Interrupted);
    EXPECT_LE(done, static_cast<int>(workers.count()));
}

}  // namespace
}  // namespace unvex
