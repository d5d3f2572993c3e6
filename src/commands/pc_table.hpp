#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include <unvex/commands/context.hpp>
#include <unvex/core/files.hpp>
#include <unvex/pc/solver/solver.hpp>

namespace unvex::commands {

// The table in the cache folder, and a solver for it. It is built on first use, and again if it proves damaged, by
// one process at a time.
class CachedTable {
public:
    explicit CachedTable(const Context& context) : context_{context} {}

    // Runs the job, and once more on a mended table if it meets damage.
    template <typename Job>
    auto use(const Job& job) {
        try {
            return job(open());
        } catch (const UnusableTable&) {
            mend();
            return job(open());
        }
    }

    [[nodiscard]] bool exists() const;

    // Valid within a job.
    [[nodiscard]] pc::Solver& solver();

private:
    struct Stamp {
        std::uintmax_t size = 0;
        std::filesystem::file_time_type written;
        bool operator==(const Stamp&) const = default;
    };

    const pc::Table& open();
    void mend();

    const Context& context_;
    Stamp stamp_;
    std::unique_ptr<pc::Table> table_;
    std::unique_ptr<pc::Solver> solver_;
};

struct TableReport {
    std::filesystem::path path;
    std::uint64_t bytes;
    std::uint64_t fields;
    std::uint64_t classes;
    std::uint64_t class_moves;
};

// Leaves a table that is whole as it is, unless forced.
[[nodiscard]] TableReport pc_table_build(bool force, const Context& context);

// Checks every block. Throws CheckFailure, and mends nothing.
[[nodiscard]] TableReport pc_table_verify(const Context& context);

[[nodiscard]] TableReport pc_table_export(const ByteSink& graph, const Context& context);
[[nodiscard]] TableReport pc_table_import(Input graph, const Context& context);

}  // namespace unvex::commands
