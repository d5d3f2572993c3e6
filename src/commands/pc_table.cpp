#include <unvex/commands/pc_table.hpp>

#include <numeric>

#include <fmt/core.h>

#include <unvex/pc/formats/hydra_graph.hpp>
#include <unvex/pc/table/build.hpp>

namespace unvex::commands {
namespace fs = std::filesystem;

namespace {

fs::path table_path(const Context& context) {
    return context.cache / "pc.table";
}

TableReport verified_report(const pc::Table& table, const Context& context) {
    Workers workers{context.budget};
    table.verify(workers);
    const pc::TableSummary& summary = table.summary();
    return {.path = table_path(context),
            .bytes = table.file_size(),
            .fields = summary.fields,
            .classes = std::reduce(summary.classes.begin(), summary.classes.end()),
            .class_moves = summary.class_moves};
}

TableReport verify_file(const Context& context) {
    return verified_report(pc::Table{table_path(context)}, context);
}

FileLock lock_table(const Context& context) {
    std::error_code error;
    fs::create_directories(context.cache, error);
    if (error) throw std::system_error{error, fmt::format("cannot make the cache folder {}", context.cache.string())};
    return {context.cache / "pc.table.lock", context.budget,
            [&] { context.notify("waiting for another process to build the table"); }};
}

TableReport rebuild(std::optional<pc::FieldLayers> fields, const Context& context) {
    pc::build_table(table_path(context), std::move(fields), context.budget, context.progress);
    return verify_file(context);
}

}  // namespace

const pc::Table& CachedTable::open() {
    // A block is checked only once, so a file that has changed under a long-lived process is mapped afresh.
    const fs::path path = table_path(context_);
    std::error_code missing;
    const Stamp stamp{fs::file_size(path, missing), fs::last_write_time(path, missing)};
    if (!table_ || (!missing && stamp != stamp_)) {
        solver_.reset();
        table_.reset();
        table_ = std::make_unique<pc::Table>(path);
        stamp_ = stamp;
    }
    return *table_;
}

bool CachedTable::exists() const {
    std::error_code missing;
    return fs::exists(table_path(context_), missing);
}

void CachedTable::mend() {
    solver_.reset();
    table_.reset();
    static_cast<void>(pc_table_build(false, context_));
}

pc::Solver& CachedTable::solver() {
    if (!solver_) solver_ = std::make_unique<pc::Solver>(*table_);
    return *solver_;
}

TableReport pc_table_build(bool force, const Context& context) {
    const FileLock lock = lock_table(context);
    try {
        // The process that held the lock may have built it.
        if (!force) return verify_file(context);
    } catch (const UnusableTable& fault) {
        context.notify(
            fs::exists(table_path(context))
                ? fmt::format("{}, so the table is built again", fault.what())
                : fmt::format("building the table in {}, which is needed only once", context.cache.string()));
    }
    return rebuild(std::nullopt, context);
}

TableReport pc_table_verify(const Context& context) {
    try {
        return verify_file(context);
    } catch (const UnusableTable& fault) {
        throw CheckFailure{fmt::format("{}: run `unvex pc table build`", fault.what())};
    }
}

TableReport pc_table_export(const ByteSink& graph, const Context& context) {
    context.budget.require_memory(450 * megabyte, "exporting the table");
    return CachedTable{context}.use([&](const pc::Table& table) {
        // Damage must show before the first byte is written, since the job would then start again.
        TableReport report = verified_report(table, context);
        Workers workers{context.budget};
        pc::write_hydra_graph(table, graph, workers, context.progress);
        return report;
    });
}

TableReport pc_table_import(Input graph, const Context& context) {
    pc::FieldLayers fields =
        read_named(graph.name, [&] { return pc::read_hydra_graph(std::as_bytes(std::span{graph.text})); });
    std::string{}.swap(graph.text);  // frees the memory for the build
    const FileLock lock = lock_table(context);
    return rebuild(std::move(fields), context);
}

}  // namespace unvex::commands
