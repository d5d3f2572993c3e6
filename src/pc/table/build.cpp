#include <unvex/pc/table/build.hpp>

#include <unvex/core/temporary_folder.hpp>
#include <unvex/pc/table/write.hpp>

namespace unvex::pc {
namespace {

void build(const std::filesystem::path& path, Field start, KickName kicks, std::optional<FieldLayers> fields,
           const Budget& budget, const Progress& progress) {
    // From the empty field the peak is known: see docs/performance.md. Each piece on the field at least halves it.
    budget.require_memory(1000 * megabyte >> start.placed(), "building the table");
    // Opened first, so that a folder which cannot be written to is noticed at once.
    BlockTableWriter file{path, table_format};
    Workers workers{budget};
    const Successors successors{Kicks{kicks}, budget.instructions};
    FieldLayers candidates = fields ? std::move(*fields) : reachable_fields(start, successors, workers, progress);
    write_table(merge_into_classes(std::move(candidates), start, successors, workers, progress), file, workers,
                progress);
}

}  // namespace

void build_table(const std::filesystem::path& path, std::optional<FieldLayers> fields, const Budget& budget,
                 const Progress& progress) {
    build(path, Field{}, usual_kicks, std::move(fields), budget, progress);
}

Table table_from(Field start, KickName kicks, const Budget& budget, const Progress& progress) {
    const TemporaryFolder folder;
    build(folder.path() / "pc.table", start, kicks, std::nullopt, budget, progress);
    return Table{folder.path() / "pc.table", kicks};
}

}  // namespace unvex::pc
