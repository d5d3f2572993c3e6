#pragma once

// Kernels are written once, with compiler vector types, and compiled for each instruction set by `vectorised`.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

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

// Calls kernel(RegisterWidth<N>{}) compiled for `instructions`, which the processor must have.
template <typename Kernel>
void vectorised([[maybe_unused]] InstructionSet instructions, const Kernel& kernel) {
#ifdef __x86_64__
    if (instructions == InstructionSet::avx512) return detail::run_with_avx512(kernel);
    if (instructions == InstructionSet::avx2) return detail::run_with_avx2(kernel);
#endif
    return detail::run_with_baseline(kernel);
}

}  // namespace unvex
