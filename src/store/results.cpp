#include <unvex/store/results.hpp>

#include <set>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <unvex/core/text.hpp>

namespace unvex::storage {

void Results::add(std::span<const Result> results) {
    database_.use([&](SQLite::Database& connection) {
        SQLite::Transaction transaction{connection, SQLite::TransactionBehavior::IMMEDIATE};
        SQLite::Statement insert{
            connection,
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
    std::vector<Result> results;
    database_.use([&](SQLite::Database& connection) {
        SQLite::Statement query{connection,
                                "SELECT score, answer, proved, command, version, seed, seconds, found_at FROM results "
                                "WHERE puzzle = ? AND problem = ? ORDER BY score DESC, proved DESC, id"};
        SQLite::bind(query, std::string{puzzle}, std::string{problem});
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
    });
    return results;
}

}  // namespace unvex::storage
