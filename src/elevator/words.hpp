#pragma once

// Splits text into words, sixteen bytes at a time. For the usual input, reading is nearly all of the work.

#include <bit>
#include <string>
#include <string_view>

#include <unvex/core/simd.hpp>

namespace unvex::elevator {

// A word is a run of letters, digits, `_`, `#` and bytes beyond ASCII.
class Words {
public:
    explicit Words(std::string_view text) : lower_((text.size() / block + 1) * block + block, ' ') {
        text.copy(lower_.data(), text.size());
    }

    // In lower case, and valid as long as this object. Empty at the end.
    std::string_view next() {
        const std::size_t start = next_edge();
        return {&lower_[start], next_edge() - start};
    }

    // Of a word that next() gave, in the text.
    [[nodiscard]] std::size_t place_of(std::string_view word) const {
        return static_cast<std::size_t>(word.data() - lower_.data());
    }

private:
    static constexpr std::size_t block = 64;
    static constexpr std::size_t chunk = narrowest_register;

    // Also puts the block in lower case.
    std::uint64_t letters_in_block() {
        using Bytes = Vector<std::int8_t, chunk>;
        std::uint64_t letters = 0;
        for (std::size_t first = 0; first < block; first += chunk) {
            auto bytes = load<Bytes>(&lower_[scanned_ + first]);
            bytes |= (bytes >= 'A') & (bytes <= 'Z') & ('a' - 'A');
            store(&lower_[scanned_ + first], bytes);
            letters |= top_bits<chunk>(((bytes >= 'a') & (bytes <= 'z')) | ((bytes >= '0') & (bytes <= '9')) |
                                       (bytes == '_') | (bytes == '#') | bytes)
                       << first;
        }
        return letters;
    }

    // Where the next word starts or ends.
    std::size_t next_edge() {
        while (edges_ == 0) {
            if (scanned_ + block == lower_.size()) return scanned_;
            const std::uint64_t letters = letters_in_block();
            edges_ = letters ^ (letters << 1 | in_word_);
            in_word_ = letters >> (block - 1);
            scanned_ += block;
        }
        const std::size_t edge = scanned_ - block + static_cast<std::size_t>(std::countr_zero(edges_));
        edges_ &= edges_ - 1;
        return edge;
    }

    std::string lower_;
    std::size_t scanned_ = 0;
    std::uint64_t edges_ = 0;
    std::uint64_t in_word_ = 0;
};

}  // namespace unvex::elevator
