#include <regex>

#include <unvex/core/text.hpp>
#include <unvex/pc/formats/batch.hpp>
#include <unvex/pc/formats/notation.hpp>
#include <unvex/pc/formats/weights.hpp>

#include "support/fixtures.hpp"

namespace unvex::pc {
namespace {

using testing::HasSubstr;

auto refuses_with(const std::string& cause, std::size_t line = 0) {
    return ::testing::Throws<InputError>(::testing::AllOf(::testing::Property(&InputError::what, HasSubstr(cause)),
                                                          ::testing::Property(&InputError::line, line)));
}

std::string example_weights() {
    return testing::contents_of(testing::project_folder() / "examples" / "weights.txt");
}

std::string edited_weights(const char* pattern, const char* replacement,
                           std::regex_constants::match_flag_type flags = {}) {
    return std::regex_replace(example_weights(), std::regex{pattern}, replacement, flags);
}

TEST(PcNotation, ReadsQueuesAndBagsInAnyCase) {
    const std::vector<Piece> queue = read_queue("otjLISO");
    EXPECT_EQ(letters_of(queue), "OTJLISO");
    EXPECT_EQ(letters_of(read_bag("1", queue)), "Z");
    EXPECT_EQ(letters_of(read_bag("5", queue)), "IJLTZ");
    EXPECT_EQ(letters_of(read_bag("7", queue)), "IJLOSTZ");
    EXPECT_EQ(letters_of(read_bag("tJitj", queue)), "IJT");
}

TEST(PcNotation, NamesWhatIsWrong) {
    EXPECT_THAT([] { return read_queue("IJX"); }, refuses_with("unknown piece 'X'"));
    EXPECT_THAT([] { return read_queue("I"); }, refuses_with("2 to 11 pieces"));
    EXPECT_THAT([] { return read_queue("IJLOSTZIJLOS"); }, refuses_with("not 12"));
    EXPECT_THAT([] { return read_bag("8", {}); }, refuses_with("impossible"));
    EXPECT_THAT([] { return read_bag("", {}); }, refuses_with("empty"));
    EXPECT_THAT([] { return read_bag("3", read_queue("IJL")); }, refuses_with("shows only 3"));
    EXPECT_THAT([] { return read_bag("5", read_queue("IJJ")); }, refuses_with("JJ, which repeats"));
    EXPECT_THAT([] { return read_field("1099511627776"); }, refuses_with("below 2^40"));
    EXPECT_THAT([] { return read_field("-1"); }, refuses_with("not a hash"));
}

TEST(PcBatch, TellsATitleFromAMistypedQuery) {
    EXPECT_EQ(heading_lines(lines_of("My first clears\nqueue,bag\nIJ 7")), 2);
    EXPECT_EQ(heading_lines(lines_of("Queue,Bag\nno query here\nIJ 7")), 1);
    EXPECT_EQ(heading_lines(lines_of("Test 1\nIJXY ZZ Q\nIJ 7")), 1);
    EXPECT_EQ(heading_lines(lines_of("IJX 7\nIJ 7")), 0);
    EXPECT_EQ(heading_lines(lines_of("IJL 9\nIJ 7")), 0);
    EXPECT_EQ(heading_lines(lines_of("IJLOSTX\nIJ 7")), 0);
}

TEST(PcWeights, ReadsRowsByBag) {
    const Weights weights = read_weights(example_weights());
    EXPECT_EQ(weights.rows[0], (PerPiece<Cost>{1, 2, 2, 3, 4, 0, 4}));
    EXPECT_EQ(weights.rows[read_bag("IT", {}).bits()], (PerPiece<Cost>{4, 0, 0, 1, 2, 3, 2}));
    EXPECT_EQ(weights.rows[PieceSet::all().bits()], PerPiece<Cost>{});
}

TEST(PcWeights, GivesTheSameForFilesAsPeopleSaveThem) {
    const std::string clean = example_weights();
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + edited_weights("\n", "\r\n"), edited_weights(" +", ","), edited_weights(" +", ";"),
          edited_weights("\n", " "), edited_weights(" +", "\n"), edited_weights("\n", "\n\n,,,\n"), upper_case(clean),
          "Weights for 2027\nbag I J L O S T Z\n" + clean, clean + "IJLOSTZ 0 0 0 0 0 0 0 # unused\n",
          "bag,T,I,J,L,O,S,Z\n" + edited_weights("((?: +\\d+){5})( +\\d+)( +\\d+)\n", "$2$1$3\n")}) {
        EXPECT_EQ(read_weights(saved).rows, read_weights(clean).rows) << saved.substr(0, 80);
    }
}

TEST(PcWeights, NamesTheLineAndTheCause) {
    const auto reading = [](const char* pattern, const char* replacement) {
        return
            [=] { return read_weights(edited_weights(pattern, replacement, std::regex_constants::format_first_only)); };
    };
    EXPECT_THAT(reading(" 6", " 4294967297"), refuses_with("outside the range", 2));
    EXPECT_THAT(reading(" 6", " -6"), refuses_with("outside the range", 2));
    EXPECT_THAT(reading(" 6", " 6.5"), refuses_with("not a whole number", 2));
    EXPECT_THAT(reading(" 6", ""), refuses_with("has 6 weights", 2));
    EXPECT_THAT(reading(" 6", " 6 6"), refuses_with("goes on after", 2));
    EXPECT_THAT(reading("\nJ ", "\nI "), refuses_with("already has a row, on line 2", 3));
    EXPECT_THAT(reading("\nJ ", "\nX "), refuses_with("'X' is not a bag", 3));
    EXPECT_THAT(reading("\nJ .*", ""), refuses_with("no row for the bag J"));
    EXPECT_THAT(reading("null", "IJLOSTZ"), refuses_with("the full bag weighs nothing", 1));
    EXPECT_THAT([] { return read_weights("\n"); }, refuses_with("no weights"));
    EXPECT_EQ(reading(" 6", " 4294967296")().rows[1][0], Weights::failure);
}

}  // namespace
}  // namespace unvex::pc
