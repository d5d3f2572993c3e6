#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include <unvex/core/pages.hpp>
#include <unvex/core/workers.hpp>
#include <unvex/slither/count/plan.hpp>

namespace unvex::slither {

// The numbers in a layer's matrices. Columns come in tiles, one to a lane of a vector register, and a tile holds a
// vector for each limb of each row. A limb has 63 bits, which leaves room for the carry.
class Counts {
public:
    static constexpr unsigned limb_bits = 63;

    explicit Counts(InstructionSet instructions);

    // The bytes that this would hold after clear().
    [[nodiscard]] std::size_t bytes_for(const Layer& layer, unsigned limbs) const;
    [[nodiscard]] std::size_t bytes() const { return touched_; }

    // Gives it a layer's shape, with every number 0.
    void clear(const Layer& layer, unsigned limbs);

    [[nodiscard]] unsigned lanes() const { return lanes_; }
    [[nodiscard]] unsigned limbs() const { return limbs_; }

    [[nodiscard]] std::uint64_t* tile(unsigned matrix, std::size_t tile) const {
        return &pages_.as<std::uint64_t>()[shapes_[matrix].start + tile * shapes_[matrix].tile_words];
    }

    [[nodiscard]] mpz_class at(unsigned matrix, unsigned row, unsigned column) const;

private:
    struct Shape {
        std::size_t start;
        std::size_t tile_words;
    };

    // One for each matrix, and one that starts at the end.
    [[nodiscard]] std::vector<Shape> shapes_of(const Layer& layer, unsigned limbs) const;

    unsigned lanes_;
    unsigned limbs_ = 1;
    std::vector<Shape> shapes_;
    Pages pages_;
    std::size_t touched_ = 0;
};

// The bytes that one thread needs to run a plan.
[[nodiscard]] std::size_t scratch_bytes(const Plan& plan, unsigned lanes, unsigned limbs);

// Adds what a plan makes of `from` to `to`, and notes which of the new rows and columns are live. A number above `cap`
// is read as `cap`. Returns false if `to` has too few limbs. `scratch` is kept from call to call.
[[nodiscard]] bool run_plan(Plan& plan, const Counts& from, Counts& to, std::optional<std::uint64_t> cap,
                            std::vector<Pages>& scratch, Workers& workers);

}  // namespace unvex::slither
