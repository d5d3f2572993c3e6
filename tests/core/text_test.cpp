#include <gmock/gmock.h>

#include <unvex/core/errors.hpp>
#include <unvex/core/text.hpp>

namespace unvex {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

TEST(Text, LinesKeepTheirNumbersWhateverEndsThem) {
    EXPECT_THAT(lines_of("\xEF\xBB\xBFone\r\n\r\n,;\rtwo # note\n# note\nthree"),
                ElementsAre(FieldsAre(1, "one"), FieldsAre(4, "two "), FieldsAre(6, "three")));
    EXPECT_THROW(static_cast<void>(lines_of({"\xFF\xFEI\0J\0", 6})), InputError);
}

TEST(Text, WordsSplitAtSpreadsheetSeparators) {
    EXPECT_THAT(words_of(" a,\"b\";c\td "), ElementsAre("a", "b", "c", "d"));
}

TEST(Text, NumbersAreWholeWords) {
    EXPECT_EQ(number_in("007"), 7);
    for (const char* word : {"", "7x", "-7", "99999999999999999999"}) EXPECT_EQ(number_in(word), std::nullopt) << word;
}

TEST(Text, AFenceIsNoLine) {
    EXPECT_THAT(lines_of("```text\nword\n```\n"), ElementsAre(::testing::Field(&Line::number, 2)));
}

TEST(Text, QuotedTextNamesASpaceThatIsNone) {
    EXPECT_EQ(in_quotes("5\u00a05"), "'5<no-break space>5'");
}

TEST(Text, QuotedTextCannotDriveATerminal) {
    EXPECT_EQ(in_quotes("a\x1b[2J"), "'a\\x1b[2J'");
    EXPECT_EQ(in_quotes(std::string(999, 'x')), "'" + std::string(40, 'x') + "...'");
}

}  // namespace
}  // namespace unvex
