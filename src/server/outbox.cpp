#include <unvex/server/outbox.hpp>

#include <utility>

namespace unvex::server {

void Outbox::add_answers(std::string_view text) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return unsent_.size() < much || is_abandoned_; });
    if (is_abandoned_ || text.empty()) return;
    unsent_ += text;
    is_within_line_ = !text.ends_with('\n');
    if (!is_within_line_) unsent_ += std::exchange(held_events_, "");
    if (unsent_.size() >= much) changed_.notify_all();
}

void Outbox::add_event(std::string_view line) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return unsent_.size() < much || is_abandoned_; });
    if (is_abandoned_) return;
    (is_within_line_ ? held_events_ : unsent_) += line;
    if (unsent_.size() >= much) changed_.notify_all();
}

void Outbox::set_progress(std::string line) {
    const std::lock_guard lock{mutex_};
    progress_ = std::move(line);
}

void Outbox::finish() {
    const std::lock_guard lock{mutex_};
    unsent_.append(is_within_line_ ? "\n" : "").append(held_events_);
    is_finished_ = true;
    changed_.notify_all();
}

void Outbox::abandon() {
    const std::lock_guard lock{mutex_};
    is_abandoned_ = true;
    changed_.notify_all();
}

Outbox::Part Outbox::take(std::chrono::milliseconds patience) {
    std::unique_lock lock{mutex_};
    changed_.wait_for(lock, patience, [&] { return is_finished_ || unsent_.size() >= much; });
    if (!is_finished_ && !is_within_line_) unsent_ += std::exchange(progress_, "");
    changed_.notify_all();
    return {std::exchange(unsent_, ""), is_finished_};
}

}  // namespace unvex::server
