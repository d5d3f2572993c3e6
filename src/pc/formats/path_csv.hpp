#pragma once

// The CSV files of solution-finder that players' scripts read. Their headers are in Japanese, as there.

#include <span>
#include <string>

#include <unvex/core/files.hpp>
#include <unvex/pc/known/solutions.hpp>

namespace unvex::pc {

// A row for each solution with its moves, for each queue, for each solution with its queues, or for each set of pieces.
enum class CsvKey : std::uint8_t { none, pattern, solution, use };

inline constexpr std::array<std::string_view, 4> csv_key_names{"none", "pattern", "solution", "use"};

// With the fumen of each solution.
void write_path_csv(CsvKey key, std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                    const Queues& queues, const ByteSink& sink);

// The solutions need their orders.
void write_setup_csv(std::span<const KnownSolution> solutions, std::span<const std::string> fumens,
                     const ByteSink& sink);

void write_cover_csv(std::span<const QueueSet> covered, std::span<const std::string> fumens, const Queues& queues,
                     const ByteSink& sink);

}  // namespace unvex::pc
