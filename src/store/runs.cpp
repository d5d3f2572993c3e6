#include <unvex/store/runs.hpp>

#include <algorithm>
#include <limits>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <unvex/core/text.hpp>

namespace unvex::storage {

void Runs::add(const Run& run, std::span<const std::string> answers) {
    database_.use([&](SQLite::Database& connection) {
        SQLite::Transaction transaction{connection, SQLite::TransactionBehavior::IMMEDIATE};
        SQLite::Statement insert{
            connection,
            "INSERT INTO runs (puzzle, command, version, git_commit, changes, settings, seed, seconds) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)"};
        SQLite::bind(insert, puzzle_, run.command, run.version, run.commit, run.changes, run.settings,
                     std::to_string(run.seed), run.seconds);
        insert.exec();
        const std::int64_t id = connection.getLastInsertRowid();
        SQLite::Statement add{
            connection, "INSERT INTO run_problems (run, name, fingerprint, score, answer) VALUES (?, ?, ?, ?, ?)"};
        for (std::size_t index = 0; index < run.problems.size(); ++index) {
            const RunProblem& problem = run.problems[index];
            SQLite::bind(add, id, problem.name, problem.fingerprint, problem.score, answers[index]);
            add.exec();
            add.reset();
        }
        transaction.commit();
    });
}

std::vector<Run> Runs::select(std::int64_t last_id, std::size_t most) const {
    std::vector<Run> runs;
    database_.use([&](SQLite::Database& connection) {
        SQLite::Statement query{connection,
                                "SELECT command, version, git_commit, changes, settings, seed, seconds, id, ended_at "
                                "FROM runs WHERE puzzle = ? AND id <= ? ORDER BY id DESC"};
        SQLite::Statement problems{connection,
                                   "SELECT name, fingerprint, score FROM run_problems WHERE run = ? ORDER BY id"};
        SQLite::bind(query, puzzle_, last_id);
        while (runs.size() < most && query.executeStep()) {
            const auto text = [&](int column) { return query.getColumn(column).getString(); };
            Run& run = runs.emplace_back(Run{text(0),
                                             text(1),
                                             text(2),
                                             text(3),
                                             text(4),
                                             number_in(text(5)).value_or(0),
                                             query.getColumn(6).getDouble(),
                                             {},
                                             query.getColumn(7).getInt64(),
                                             text(8)});
            problems.bind(1, run.id);
            while (problems.executeStep()) {
                run.problems.push_back({problems.getColumn(0).getString(), problems.getColumn(1).getString(),
                                        problems.getColumn(2).getInt64()});
            }
            problems.reset();
        }
    });
    std::ranges::reverse(runs);
    return runs;
}

std::vector<Run> Runs::latest(std::size_t most) const {
    return select(std::numeric_limits<std::int64_t>::max(), most);
}

std::optional<Run> Runs::find(std::int64_t id) const {
    std::vector<Run> runs = select(id, 1);
    if (runs.empty() || runs[0].id != id) return std::nullopt;
    return std::move(runs[0]);
}

void Runs::for_each_answer(std::string_view fingerprint, const std::function<void(std::string_view)>& visit) const {
    database_.use([&](SQLite::Database& connection) {
        SQLite::Statement query{connection,
                                "SELECT answer FROM run_problems JOIN runs ON run = runs.id "
                                "WHERE puzzle = ? AND fingerprint BETWEEN ?2 AND ?2 || '~' ORDER BY run_problems.id"};
        SQLite::bind(query, puzzle_, std::string{fingerprint});
        while (query.executeStep()) visit(query.getColumn(0).getString());
    });
}

}  // namespace unvex::storage
