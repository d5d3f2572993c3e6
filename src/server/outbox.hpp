#pragma once

// A reply on its way from a job's threads to the thread that has the connection.

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

namespace unvex::server {

class Outbox {
public:
    // Part of the answers, which may end within a line. It waits while much is unsent, so a slow client holds up its
    // job and fills no memory.
    void add_answers(std::string_view text);
    // A whole line, which is held back while a line of the answers is unfinished.
    void add_event(std::string_view line);
    // Only the latest is sent.
    void set_progress(std::string line);

    // By the job, when it has ended.
    void finish();
    // By the connection, when it is gone. What is added from then on is dropped.
    void abandon();

    struct Part {
        std::string text;
        bool is_last = false;
    };

    // Waits for the end, for much to be unsent, or for the time to pass.
    [[nodiscard]] Part take(std::chrono::milliseconds patience);

private:
    static constexpr std::size_t much = std::size_t{1} << 20;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::string unsent_;
    std::string held_events_;
    std::string progress_;
    bool is_within_line_ = false;
    bool is_finished_ = false;
    bool is_abandoned_ = false;
};

}  // namespace unvex::server
