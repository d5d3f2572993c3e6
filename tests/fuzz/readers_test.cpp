#include "fuzz/readers.hpp"

#include <gtest/gtest.h>

namespace unvex::fuzz {
namespace {

TEST(FuzzedReaders, AcceptTheirSeeds) {
    for (const Reader& reader : readers()) {
        for (const std::string& seed : reader.seeds()) {
            EXPECT_NO_THROW(reader.read(seed)) << reader.name << ": " << seed.substr(0, 100);
        }
    }
}

TEST(FuzzedReaders, AcceptOrRefuseSeedsThatAreCutShort) {
    for (const Reader& reader : readers()) {
        for (const std::string& seed : reader.seeds()) {
            for (std::size_t size = 0; size < seed.size(); size += seed.size() / 8 + 1) {
                EXPECT_NO_THROW(accepts(reader, seed.substr(0, size))) << reader.name << " at " << size;
            }
        }
    }
}

}  // namespace
}  // namespace unvex::fuzz
