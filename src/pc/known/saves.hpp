#pragma once

// A save is what a solution leaves of a queue for the next clear: the piece in hold, and the rest of the last bag.

#include <map>
#include <string>
#include <vector>

#include <unvex/pc/formats/pattern.hpp>
#include <unvex/pc/formats/scanner.hpp>
#include <unvex/pc/known/solutions.hpp>

namespace unvex::pc {

// A test of the saves that a queue's solutions offer, each in sorted letters.
struct Wish {
    std::string text;
    Condition<std::vector<std::string>> holds;
};

// Such as `LS`, `^S`, `/T.*O/` or `!T && (S || Z)`, separated by commas. Throws InputError.
[[nodiscard]] std::vector<Wish> read_wishes(std::string_view text);

class Saves {
public:
    // The solutions are of a perfect clear, and they and the queues must outlive it.
    Saves(std::span<const KnownSolution> solutions, const Queues& queues, LastBag last_bag);

    // The queues with a solution that leaves this piece of theirs over.
    [[nodiscard]] QueueSet leaving(Piece piece) const;

    // For each save, how many queues offer it.
    [[nodiscard]] std::map<std::string, std::size_t> counts() const;

    // The winnable queues of which it holds.
    [[nodiscard]] QueueSet granting(const Wish& wish) const;

    // For each solution, the queues that it covers with a save that by itself grants the first wish which any such
    // does.
    [[nodiscard]] std::vector<QueueSet> best_covered(std::span<const Wish> wishes) const;

private:
    // A bit for each piece that may be left over, or the bit above those if the queue has none to spare.
    using Leftovers = std::uint8_t;

    [[nodiscard]] Leftovers leftover_of(std::size_t queue, Counts placed) const;
    [[nodiscard]] std::vector<std::string> saves_of(std::size_t queue, Leftovers leftovers) const;

    // Queues with the same rest of the bag and the same leftovers have the same saves.
    [[nodiscard]] std::size_t kind_of(std::size_t queue, Leftovers leftovers) const {
        return rests_[queue].bits() << 8 | leftovers;
    }

    std::span<const KnownSolution> solutions_;
    std::vector<Counts> counts_;
    std::vector<PieceSet> rests_;
    std::vector<Leftovers> leftovers_;
};

}  // namespace unvex::pc
