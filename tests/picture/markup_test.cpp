#include <gmock/gmock.h>

#include <unvex/picture/sheet.hpp>

namespace unvex::picture {
namespace {

using ::testing::HasSubstr;

std::string escaped(std::string_view text) {
    return Markup{}.add("{}", text).text();
}

TEST(Markup, EscapesTextButNotMarkup) {
    const Markup inner = Markup{}.add("<b>{}</b>", "<&>{}");
    EXPECT_EQ(Markup{}.add("<p id='{}' x='{}' y='{}'>{}{}</p>", "'\"", -3, 0.26, inner, '<').text(),
              "<p id='&#39;&quot;' x='-3' y='0.3'><b>&lt;&amp;&gt;{}</b>&lt;</p>");
}

TEST(Markup, WritesOnlyWhatXmlAllows) {
    EXPECT_EQ(escaped("café テト"), "café テト");
    EXPECT_EQ(escaped("caf\xe9<"), "caf\uFFFD&lt;");
    EXPECT_EQ(escaped("a\x01\uFFFF"), "a \uFFFD");
}

TEST(Sheet, DrawsNoFigurePastItsLimitAndSaysSo) {
    Sheet sheet{Format::html};
    std::size_t drawn = 0;
    for (std::size_t figure = 0; figure < Sheet::most_figures + 5; ++figure) {
        sheet.add([&] { return Figure{{"bars", std::to_string(++drawn), {}}}; });
    }
    EXPECT_EQ(drawn, Sheet::most_figures);
    EXPECT_THAT(sheet.text(), HasSubstr("Not drawn: 5 more."));
}

}  // namespace
}  // namespace unvex::picture
