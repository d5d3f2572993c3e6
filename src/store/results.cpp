#include <unvex/store/results.hpp>

#include <array>
#include <set>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>

namespace unvex::storage {
namespace {

// Waits a minute for another process, or half a second once the job is cancelled.
int wait_for_lock(void* cancelled, int tries) {
    const auto* flag = *static_cast<const std::atomic<bool>**>(cancelled);
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    return tries < (flag != nullptr && *flag ? 100 : 12'000) ? 1 : 0;
}

// Step k takes a file from version k to k + 1. A released step never changes.
constexpr std::array migrations{R"(
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        problem TEXT NOT NULL,
        score INTEGER NOT NULL,
        answer TEXT NOT NULL,
        proved INTEGER NOT NULL,
        command TEXT NOT NULL,
        version TEXT NOT NULL,
        seed TEXT,
        seconds REAL NOT NULL,
        found_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        UNIQUE (puzzle, problem, score, answer, proved)
    ))"};

template <typename Use>
auto translating_errors(const std::filesystem::path& file, const Use& use) {
    try {
        return use();
    } catch (const SQLite::Exception& error) {
        const std::string message = fmt::format("the results database {}: {}", file.string(), error.what());
        if (error.getErrorCode() == SQLITE_FULL) throw LimitError{message};
        throw InputError{message};
    }
}

std::size_t version_of(SQLite::Database& database) {
    return database.execAndGet("PRAGMA user_version").getUInt();
}

}  // namespace

// It keeps SQLite's rollback journal, since a write-ahead log does not work on a cluster's shared folders.
Results::Results(const std::filesystem::path& folder, const std::atomic<bool>* cancelled)
    : file_{folder / "results.sqlite"}, cancelled_{cancelled} {
    std::filesystem::create_directories(folder);
    translating_errors(file_, [&] {
        database_ = std::make_unique<SQLite::Database>(file_.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        sqlite3_busy_handler(database_->getHandle(), wait_for_lock, static_cast<void*>(&cancelled_));
        if (version_of(*database_) == migrations.size()) return;
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        const std::size_t version = version_of(*database_);
        if (version > migrations.size()) {
            throw InputError{fmt::format("the results database {} is of a later release", file_.string())};
        }
        for (const char* step : std::span{migrations}.subspan(version)) database_->exec(step);
        database_->exec(fmt::format("PRAGMA user_version = {}", migrations.size()));
        transaction.commit();
    });
}

Results::~Results() = default;

void Results::add(std::span<const Result> results) {
    translating_errors(file_, [&] {
        SQLite::Transaction transaction{*database_, SQLite::TransactionBehavior::IMMEDIATE};
        SQLite::Statement insert{
            *database_,
            "INSERT INTO results (puzzle, problem, score, answer, proved, command, version, seed, seconds) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?) ON CONFLICT DO NOTHING"};
        for (const Result& result : results) {
            const std::string seed = result.seed ? std::to_string(*result.seed) : "";
            SQLite::bind(insert, result.puzzle, result.problem, result.score, result.answer, result.proved ? 1 : 0,
                         result.command, result.version, seed, result.seconds);
            insert.exec();
            insert.reset();
        }
        transaction.commit();
    });
}

std::vector<Result> Results::best(std::string_view puzzle, std::string_view problem, std::size_t most) const {
    return translating_errors(file_, [&] {
        SQLite::Statement query{*database_,
                                "SELECT score, answer, proved, command, version, seed, seconds, found_at FROM results "
                                "WHERE puzzle = ? AND problem = ? ORDER BY score DESC, proved DESC, id"};
        SQLite::bind(query, std::string{puzzle}, std::string{problem});
        std::vector<Result> results;
        for (std::set<std::string> seen; results.size() < most && query.executeStep();) {
            if (!seen.insert(query.getColumn(1).getString()).second) continue;
            results.push_back({.puzzle = std::string{puzzle},
                               .problem = std::string{problem},
                               .score = query.getColumn(0).getInt64(),
                               .answer = query.getColumn(1).getString(),
                               .proved = query.getColumn(2).getInt() != 0,
                               .command = query.getColumn(3).getString(),
                               .version = query.getColumn(4).getString(),
                               .seed = number_in(query.getColumn(5).getString()),
                               .seconds = query.getColumn(6).getDouble(),
                               .found_at = query.getColumn(7).getString()});
        }
        return results;
    });
}

}  // namespace unvex::storage
