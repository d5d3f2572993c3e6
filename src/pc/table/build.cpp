#include <unvex/pc/table/build.hpp>

#include <unvex/pc/table/write.hpp>

namespace unvex::pc {

void build_table(const std::filesystem::path& path, std::optional<FieldLayers> fields, const Budget& budget,
                 const Progress& progress) {
    // The job is always the same, so its peak is known: see docs/performance.md.
    budget.require_memory(1000 * megabyte, "building the table");
    // Opened first, so that a folder which cannot be written to is noticed at once.
    BlockTableWriter file{path, table_format};
    Workers workers{budget};
    const Successors successors{budget.instructions};
    FieldLayers candidates = fields ? std::move(*fields) : reachable_fields(successors, workers, progress);
    write_table(merge_into_classes(std::move(candidates), successors, workers, progress), file, workers, progress);
}

}  // namespace unvex::pc
