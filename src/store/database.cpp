#include <unvex/store/database.hpp>

#include <array>
#include <cerrno>
#include <span>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/files.hpp>

namespace unvex::storage {
namespace {

int wait_for_lock(void* argument, int tries) {
    const auto& [cancelled, deadline] = *static_cast<const Database::Patience*>(argument);
    if (deadline && Clock::now() >= *deadline) return 0;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    return tries < (cancelled != nullptr && *cancelled ? 100 : 12'000) ? 1 : 0;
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
    ))",
                                R"(
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        command TEXT NOT NULL,
        version TEXT NOT NULL,
        git_commit TEXT NOT NULL,
        changes TEXT NOT NULL,
        settings TEXT NOT NULL,
        seed TEXT NOT NULL,
        seconds REAL NOT NULL,
        ended_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
    );
    CREATE TABLE run_problems (
        id INTEGER PRIMARY KEY,
        run INTEGER NOT NULL REFERENCES runs,
        name TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        score INTEGER NOT NULL,
        answer TEXT NOT NULL
    );
    CREATE INDEX run_problems_by_run ON run_problems (run);
    CREATE INDEX run_problems_by_fingerprint ON run_problems (fingerprint))"};

// SQLite tells a full disk only if a write fails with ENOSPC. For a quota, a failed flush or a file that it may not
// make, it names no cause.
template <typename Use>
void translating_errors(const std::filesystem::path& file, const Use& use) {
    try {
        errno = 0;
        use();
    } catch (const SQLite::Exception& error) {
        const int code = error.getErrorCode();
        if (code == SQLITE_IOERR && errno != 0 && errno != ENOENT) throw_file_error("cannot use", file);
        if (code == SQLITE_CANTOPEN) static_cast<void>(AtomicFile{file});  // throws with the cause
        const std::string message = fmt::format("the results database {}: {}", file.string(), error.what());
        if (code == SQLITE_FULL) throw LimitError{message};
        throw InputError{message};
    }
}

std::size_t version_of(SQLite::Database& database) {
    return database.execAndGet("PRAGMA user_version").getUInt();
}

}  // namespace

// It keeps SQLite's rollback journal, since a write-ahead log does not work on a cluster's shared folders.
Database::Database(const std::filesystem::path& folder, Patience patience)
    : file_{folder / "results.sqlite"}, patience_{patience} {
    std::filesystem::create_directories(folder);
    translating_errors(file_, [&] {
        connection_ = std::make_unique<SQLite::Database>(file_.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
        sqlite3_busy_handler(connection_->getHandle(), wait_for_lock, &patience_);
        if (version_of(*connection_) == migrations.size()) return;
        SQLite::Transaction transaction{*connection_, SQLite::TransactionBehavior::IMMEDIATE};
        const std::size_t version = version_of(*connection_);
        if (version > migrations.size()) {
            throw InputError{fmt::format("the results database {} is of a later release", file_.string())};
        }
        for (const char* step : std::span{migrations}.subspan(version)) connection_->exec(step);
        connection_->exec(fmt::format("PRAGMA user_version = {}", migrations.size()));
        transaction.commit();
    });
}

Database::~Database() = default;

void Database::use(const std::function<void(SQLite::Database&)>& job) const {
    translating_errors(file_, [&] { job(*connection_); });
}

}  // namespace unvex::storage
