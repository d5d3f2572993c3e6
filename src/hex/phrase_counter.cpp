#include <unvex/hex/phrase_counter.hpp>

namespace unvex::hex {

PhraseCounter::PhraseCounter(const Phrases& phrases) : phrases_{phrases}, next_(1), by_length_{0} {
    for (std::size_t code = 0; code < letter_numbers_.size(); ++code) {
        const char letter = lower_case(static_cast<char>(code));
        if (const std::optional<Command> command = command_of(letter)) {
            letter_numbers_[code] =
                static_cast<std::uint8_t>(1 + 6 * index_of(*command) + letters_of(*command).find(letter));
        }
    }
    for (const std::string& phrase : phrases) {
        State state = 0;
        for (const char letter : phrase) {
            State& child = next_[state][letter_numbers_[static_cast<unsigned char>(letter)]];
            state = child = child == 0 ? static_cast<State>(next_.size()) : child;
            if (state == next_.size()) next_.emplace_back();
        }
        phrase_ends_.push_back(state);
    }
    suffixes_.resize(next_.size());
    for (std::size_t place = 0; place < by_length_.size(); ++place) {
        const State state = by_length_[place];
        for (std::size_t letter = 0; letter < letters; ++letter) {
            const State shorter = state == 0 ? 0 : next_[suffixes_[state]][letter];
            State& child = next_[state][letter];
            if (child == 0) {
                child = shorter;
            } else {
                suffixes_[by_length_.emplace_back(child)] = shorter;
            }
        }
    }
}

std::vector<std::int64_t> PhraseCounter::repetitions_in(std::string_view solution) const {
    std::vector<std::int64_t> visits(next_.size());
    State state = 0;
    for (const char letter : solution) {
        ++visits[state = next_[state][letter_numbers_[static_cast<unsigned char>(letter)]]];
    }
    for (std::size_t place = by_length_.size() - 1; place > 0; --place) {
        visits[suffixes_[by_length_[place]]] += visits[by_length_[place]];
    }
    std::vector<std::int64_t> repetitions;
    repetitions.reserve(phrase_ends_.size());
    for (const State end : phrase_ends_) repetitions.push_back(visits[end]);
    return repetitions;
}

}  // namespace unvex::hex
