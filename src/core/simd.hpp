#pragma once

// Kernels are written once, with compiler vector types, and compiled for each instruction set by `vectorised`.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace unvex {

enum class InstructionSet : std::uint8_t { baseline, avx2, avx512 };

[[nodiscard]] InstructionSet best_instruction_set();

template <typename Lane, std::size_t Bytes>
struct VectorType {
    using type [[gnu::vector_size(Bytes)]] = Lane;
};

template <typename Lane, std::size_t Bytes>
using Vector = typename VectorType<Lane, Bytes>::type;

// The bytes in a vector register, as the argument of a kernel.
template <std::size_t Bytes>
using RegisterWidth = std::integral_constant<std::size_t, Bytes>;

inline constexpr std::size_t narrowest_register = 16;
inline constexpr std::size_t widest_register = 64;

// Reads and writes at any alignment.
template <typename Value>
[[nodiscard, gnu::always_inline]] inline Value load(const void* source) {
    Value value;
    std::memcpy(&value, source, sizeof value);
    return value;
}

template <typename Value>
[[gnu::always_inline]] inline void store(void* destination, const Value& value) {
    std::memcpy(destination, &value, sizeof value);
}

// Whether a word, or any lane of a vector of words, is not zero.
template <typename Words>
[[nodiscard, gnu::always_inline]] inline bool any_bit(const Words& words) {
    std::uint64_t all = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof(Words) / 8>>(words)) all |= word;
    return all != 0;
}

// result[i] = values[order[i]]
template <typename Bytes>
[[nodiscard, gnu::always_inline]] inline Bytes permute(const Bytes& values, const Bytes& order) {
#ifdef __clang__
    return __builtin_shufflevector(values, order);
#else
    return __builtin_shuffle(values, order);
#endif
}

// result[i] = (low, high)[order[i]]
template <typename Lanes>
[[nodiscard, gnu::always_inline]] inline Lanes permute(const Lanes& low, const Lanes& high, const Lanes& order) {
#ifdef __clang__
    return order < sizeof(Lanes) / sizeof(order[0]) ? permute(low, order) : permute(high, order);
#else
    return __builtin_shuffle(low, high, order);
#endif
}

// The top bit of each byte. Vector types have no way to say this.
template <std::size_t Bytes>
[[nodiscard]] inline std::uint64_t top_bits(const Vector<std::int8_t, Bytes>& bytes) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < Bytes; ++index) bits |= (bytes[index] < 0 ? std::uint64_t{1} : 0) << index;
    return bits;
}

// Sets every lane. Written in a function for the baseline, g++ 12 would set those of a wider register one by one.
template <typename Lanes, typename Lane>
inline void fill_lanes(Lanes& lanes, Lane value) {
    lanes = Lanes{} + value;
}

#ifdef __x86_64__
template <typename Lanes, typename Lane>
    requires(sizeof(Lanes) == 32)
[[gnu::target("avx2")]] inline void fill_lanes(Lanes& lanes, Lane value) {
    lanes = Lanes{} + value;
}

template <typename Lanes, typename Lane>
    requires(sizeof(Lanes) == 64)
[[gnu::target("avx512bw")]] inline void fill_lanes(Lanes& lanes, Lane value) {
    lanes = Lanes{} + value;
}

// NOLINTBEGIN(portability-simd-intrinsics)
template <>
[[nodiscard]] inline std::uint64_t top_bits<16>(const Vector<std::int8_t, 16>& bytes) {
    return static_cast<std::uint32_t>(_mm_movemask_epi8(load<__m128i>(&bytes)));
}

template <>
[[nodiscard, gnu::target("avx2")]] inline std::uint64_t top_bits<32>(const Vector<std::int8_t, 32>& bytes) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(__builtin_bit_cast(__m256i, bytes)));
}

template <>
[[nodiscard, gnu::target("avx512bw")]] inline std::uint64_t top_bits<64>(const Vector<std::int8_t, 64>& bytes) {
    return _mm512_movepi8_mask(__builtin_bit_cast(__m512i, bytes));
}
// NOLINTEND(portability-simd-intrinsics)
#endif

namespace detail {

// `flatten` inlines all that a kernel calls, so that it too is compiled for the target.
#ifdef __x86_64__
template <typename Kernel>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx2,bmi,bmi2,popcnt"), gnu::flatten]]
void run_with_avx512(const Kernel& kernel) {
    kernel(RegisterWidth<64>{});
}

template <typename Kernel>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] void run_with_avx2(const Kernel& kernel) {
    kernel(RegisterWidth<32>{});
}
#endif

template <typename Kernel>
[[gnu::flatten]] void run_with_baseline(const Kernel& kernel) {
    kernel(RegisterWidth<16>{});
}

}  // namespace detail

// Calls choose(RegisterWidth<N>{}) with the width of `instructions`, and returns its result.
template <typename Choose>
auto with_register_width([[maybe_unused]] InstructionSet instructions, const Choose& choose) {
#ifdef __x86_64__
    if (instructions == InstructionSet::avx512) return choose(RegisterWidth<64>{});
    if (instructions == InstructionSet::avx2) return choose(RegisterWidth<32>{});
#endif
    return choose(RegisterWidth<16>{});
}

// Calls kernel(RegisterWidth<Bytes>{}) compiled for the instructions of that width, which the processor must have.
template <std::size_t Bytes, typename Kernel>
void compiled_for(const Kernel& kernel) {
    if constexpr (Bytes == narrowest_register) detail::run_with_baseline(kernel);
#ifdef __x86_64__
    if constexpr (Bytes == 32) detail::run_with_avx2(kernel);
    if constexpr (Bytes == 64) detail::run_with_avx512(kernel);
#endif
}

// Calls kernel(RegisterWidth<N>{}) compiled for `instructions`, which the processor must have.
template <typename Kernel>
void vectorised(InstructionSet instructions, const Kernel& kernel) {
    with_register_width(instructions, [&]<std::size_t Bytes>(RegisterWidth<Bytes>) { compiled_for<Bytes>(kernel); });
}

}  // namespace unvex
