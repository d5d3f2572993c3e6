#pragma once

// Numbers states in the order in which they come. Each is stored once; the table holds only its number and a byte of
// its hash, up to fifteen to a cache line. General hash sets take two to three times the memory, and cannot forget old
// states.

#include <optional>
#include <span>
#include <utility>

#include <unvex/core/pages.hpp>
#include <unvex/search/chunks.hpp>

namespace unvex::search {

template <Space S>
class StateSet {
public:
    using State = StateOf<S>;

    // Both must outlive it.
    StateSet(const S& space, Meter& meter) : space_{space}, meter_{meter}, states_{meter, heap_bytes()} { rebuild(); }

    [[nodiscard]] std::uint32_t size() const { return states_.size(); }
    [[nodiscard]] const State& operator[](std::uint32_t number) const { return states_[number]; }

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[home_of(hash)]); }

    // Once the bucket has come: the stored state that is likely to be equal, and the next bucket if this one is full.
    // Returns the number of that state, or 0.
    [[nodiscard]] std::uint32_t prefetch_match(std::uint64_t hash) const {
        const Bucket& bucket = buckets_[home_of(hash)];
        __builtin_prefetch(&bucket + (bucket.count == packing_.slots ? 1 : 0));
        const unsigned matches = bucket.matches(tag_of(hash));
        const std::uint32_t number = matches == 0 ? 0 : first_number(bucket, matches);
        __builtin_prefetch(&states_[number]);
        return number;
    }

    [[nodiscard]] std::optional<std::uint32_t> find(const State& state, std::uint64_t hash) const {
        for (std::size_t place = home_of(hash);; place = after(place)) {
            const Bucket& bucket = buckets_[place];
            for (unsigned matches = bucket.matches(tag_of(hash)); matches != 0; matches &= matches - 1) {
                const std::uint32_t number = first_number(bucket, matches);
                if (states_[number] == state) return number;
            }
            if (bucket.count < packing_.slots) return std::nullopt;
        }
    }

    // For a state that find() does not know.
    void add(const State& state, std::uint64_t hash) {
        if (room_ == 0) [[unlikely]] {
            rebuild();
        }
        states_.push_back(state);
        ++meter_.statistics().stored;
        enter(size() - 1, hash);
    }

    // From now on, find() may miss the states with lower numbers. That keeps the table in the cache.
    void may_forget_before(std::uint32_t number) { first_needed_ = number; }

private:
    // How a bucket holds its numbers. Three bytes are enough for most searches.
    struct Packing {
        unsigned bytes;
        std::uint32_t highest;
        unsigned slots;
        unsigned most_on_average;
    };

    static_assert(std::endian::native == std::endian::little, "a short number is the first bytes of a long one");
    static constexpr Packing short_numbers{3, 0xff'ffff, 15, 13};
    static constexpr Packing long_numbers{4, 0xffff'ffff, 12, 10};

    // A table may be roomy while it is this small. Then it grows by half, and is over half full.
    static constexpr std::size_t most_roomy_buckets = 16'384;

    struct Bucket {
        std::array<std::int8_t, 15> tags;
        std::uint8_t count;
        std::array<std::byte, 48> numbers;

        [[nodiscard]] unsigned matches(std::int8_t tag) const {
            using Bytes = Vector<std::int8_t, 16>;
            return static_cast<unsigned>(top_bits<16>(load<Bytes>(this) == tag)) & ((1U << count) - 1);
        }
    };

    static constexpr std::size_t heap_bytes() {
        if constexpr (requires { S::heap_bytes_per_state; }) return S::heap_bytes_per_state;
        return 0;
    }

    static std::int8_t tag_of(std::uint64_t hash) { return static_cast<std::int8_t>(hash); }
    [[nodiscard]] std::size_t home_of(std::uint64_t hash) const { return (hash >> 32) * buckets_.size() >> 32; }
    [[nodiscard]] std::size_t after(std::size_t place) const { return place + 1 == buckets_.size() ? 0 : place + 1; }

    [[nodiscard]] std::uint32_t first_number(const Bucket& bucket, unsigned matches) const {
        const auto slot = static_cast<std::size_t>(std::countr_zero(matches));
        return load<std::uint32_t>(&bucket.numbers[slot * packing_.bytes]) & packing_.highest;
    }

    void enter(std::uint32_t number, std::uint64_t hash) {
        std::size_t place = home_of(hash);
        while (buckets_[place].count == packing_.slots) place = after(place);
        Bucket& bucket = buckets_[place];
        const std::size_t slot = bucket.count++;
        bucket.tags[slot] = tag_of(hash);
        store(&bucket.numbers[slot * packing_.bytes], number);
        --room_;
    }

    // From the states, so that the old table can go first.
    [[gnu::noinline]] void rebuild() {
        packing_ = size() <= short_numbers.highest ? short_numbers : long_numbers;
        const std::size_t full = (size() - first_needed_) / packing_.most_on_average + 64;
        const std::size_t count = std::max(std::min(6 * full, most_roomy_buckets), full + full / 2);
        if (count > buckets_.size()) {
            meter_.give_back(std::exchange(pages_, {}).size());
            meter_.take(count * sizeof(Bucket));
            pages_ = Pages::zeroed(count * sizeof(Bucket),
                                   count > most_roomy_buckets ? Pages::Size::huge : Pages::Size::small);
            buckets_ = pages_.as<Bucket>();
        } else {
            std::ranges::fill(buckets_, Bucket{});
        }
        const std::size_t numbers_left = std::size_t{packing_.highest} + 1 - first_needed_;
        room_ = std::min(buckets_.size() * packing_.most_on_average, numbers_left);

        // A state's bucket is fetched while those before it are entered.
        constexpr std::uint32_t lead = 32;
        std::array<std::uint64_t, lead> hashes{};
        for (std::uint32_t number = first_needed_; number < size() + lead; ++number) {
            std::uint64_t& its_hash = hashes[number % lead];
            if (number >= first_needed_ + lead) enter(number - lead, its_hash);
            if (number < size()) prefetch(its_hash = hash(space_, states_[number]));
            if (number % (1 << 20) == 0) meter_.check();
        }
    }

    const S& space_;
    Meter& meter_;
    Chunks<State> states_;
    Pages pages_;
    std::span<Bucket> buckets_;
    Packing packing_ = short_numbers;
    std::size_t room_ = 0;
    std::uint32_t first_needed_ = 0;
};

// The canonical children of some states. They are looked up together, so that their cache misses overlap.
template <Space S>
class Brood {
public:
    struct Child {
        StateOf<S> state;
        std::uint64_t hash;
        std::uint32_t parent;
        Cost cost;
    };

    [[nodiscard]] bool is_full() const { return children_.size() >= 96; }

    // Leaves out those for which is_known(state) holds, which spares their look-up.
    template <typename IsKnown>
    void add_children_of(std::uint32_t parent, const IsKnown& is_known, const StateSet<S>& states, const S& space,
                         Meter& meter) {
        meter.count_expansion();
        for_each_move(space, states[parent], [&](const StateOf<S>& next, Cost cost) {
            meter.count_move();
            if (children_.size() == charged_) [[unlikely]] {
                meter.take(2 * charged_ * sizeof(Child));
                charged_ *= 2;
            }
            children_.emplace_back(canonical(space, next), 0, parent, cost);
            if (is_known(children_.back().state)) children_.pop_back();
        });
    }

    // Calls visit(child, its number if it is known) for each, and forgets them. prefetch(number) hears of likely
    // numbers.
    template <typename Prefetch, typename Visit>
    void look_up(const StateSet<S>& states, const S& space, const Prefetch& prefetch, const Visit& visit) {
        for (Child& child : children_) states.prefetch(child.hash = hash(space, child.state));
        for (const Child& child : children_) prefetch(states.prefetch_match(child.hash));
        for (const Child& child : children_) visit(child, states.find(child.state, child.hash));
        children_.clear();
    }

private:
    std::vector<Child> children_;
    std::size_t charged_ = 256;
};

}  // namespace unvex::search
