#pragma once

// One request as a caller of a verb. It runs on a thread of its own, so that the connection's thread can watch the
// client and the clock.

#include <atomic>
#include <thread>

#include <unvex/server/limits.hpp>
#include <unvex/server/outbox.hpp>
#include <unvex/verbs/verbs.hpp>

namespace unvex::server {

class Job : public verbs::Caller {
public:
    explicit Job(const verbs::Verb& verb);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    // Cancels the verb, and waits for it.
    ~Job() override;

    [[nodiscard]] const verbs::Form& form() const { return form_; }
    // False if it needs an option that only the command line has.
    [[nodiscard]] bool can_be_requested() const;

    // `name` is the verb's, with its family. Throws Refusal.
    void start(std::string_view name, std::string_view body, const Limits& limits);

    // What there is to send after a moment. It also stops a job that has used up its time or the server's memory.
    [[nodiscard]] Outbox::Part next_part();
    // Once the last part has been taken: that of the first error, unless something was answered.
    [[nodiscard]] int http_status() const;

    void print(std::string_view text) override;
    void message(std::string_view text) override;
    void complain(verbs::ExitStatus failure, std::string_view cause) override;
    void show_sheet() override;

protected:
    void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override;

private:
    [[nodiscard]] std::string option_named_by(std::string_view cause) const;
    void work();

    std::atomic<bool> stop_ = false;
    verbs::Form form_;
    std::optional<picture::Format> picture_format_;
    bool wants_progress_ = false;
    double most_seconds_ = 0;
    std::uint64_t total_megabytes_ = 0;
    std::atomic<bool> is_crowded_out_ = false;
    Clock::time_point start_ = Clock::now();
    std::atomic<bool> has_answered_ = false;
    std::atomic<int> first_error_ = 0;
    Outbox outbox_;
    std::thread thread_;
};

}  // namespace unvex::server
