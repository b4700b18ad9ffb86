import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot import markup
from bot.messages import wire
from engine.words import tidy


def test_our_marks_become_discords():
    text = f"{markup.heading('A')}\n{markup.bold('b')} {markup.person(7)} {markup.moment(9.5, 'R')} {markup.code('/c')}"
    assert markup.for_discord(text) == "### A\n**b** <@7> <t:9:R> `/c`"


def test_users_text_stays_text():
    typed = "# *a* _b_ ||c|| `d` <@1> @here [e](https://f.example) \x03123\x03"
    assert markup.for_discord(tidy(typed)) == (
        r"\# \*a\* \_b\_ \|\|c\|\| \`d\` \<@" + "\u200b" + r"1\> @" + "\u200b" + r"here \[e\](https\://f.example) 123"
    )
    assert markup.for_html(markup.bold(tidy("<script>&\x01"))) == "<b>&lt;script&gt;&amp;</b>"


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.text("ab *😀\\", min_size=1, max_size=30), st.integers(1, 200)), min_size=1, max_size=8))
def test_every_page_fits_a_message_and_nothing_is_lost(runs):
    lines = [f"{text} " * times for text, times in runs]
    pages = wire.pages(lines)
    assert all(len(page.encode("utf-16-le")) <= 4000 for page in [*pages, wire.one_page(lines)])
    assert re.sub(r"\\(.)|\s", r"\1", "".join(pages)) == re.sub(r"\s", "", "".join(lines))
