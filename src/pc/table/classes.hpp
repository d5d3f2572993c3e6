#pragma once

// Merges fields that offer the same game. Two fields are in one class if, for each piece, their moves lead to the same
// classes. Every strategy for one is then a strategy for the other, with the same pieces placed in the same order, so
// they cost the same in every mode. The two-line clear, where a game may end, is a class of its own.

#include <cstdint>

#include <unvex/pc/table/reachable.hpp>

namespace unvex::pc {

struct ClassGraph {
    // The fields that lead to a perfect clear, each with its class.
    FieldLayers fields;
    // For each class and piece, classes of the next layer.
    PerLayer<TargetLists<ClassId>> moves;
};

// `candidates` must hold every field between `start` and the perfect clear, and may hold dead ends too. The start is
// kept even if it is one.
[[nodiscard]] ClassGraph merge_into_classes(FieldLayers candidates, Field start, const Successors& successors,
                                            Workers& workers, const Progress& progress);

}  // namespace unvex::pc
