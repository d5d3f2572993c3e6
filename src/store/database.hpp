#pragma once

// The results database: one SQLite file that several processes may write at once. What is added is on the disk when
// the call returns, and is never changed or dropped.

#include <filesystem>
#include <functional>
#include <memory>

#include <unvex/core/budget.hpp>

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace unvex::storage {

class Database {
public:
    // How long to wait for another process, if less than a minute: half a second once cancelled, and not past the
    // deadline.
    struct Patience {
        const std::atomic<bool>* cancelled = nullptr;
        std::optional<Clock::time_point> deadline{};
    };

    // Makes the file and its folder if they are missing. This and use() throw InputError if the file is no database of
    // ours, that or std::system_error if it cannot be written, and LimitError if the disk is full.
    Database(const std::filesystem::path& folder, Patience patience);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    void use(const std::function<void(SQLite::Database&)>& job) const;

private:
    std::filesystem::path file_;
    Patience patience_;
    std::unique_ptr<SQLite::Database> connection_;
};

}  // namespace unvex::storage
