import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.simplify.facts import breaks_facts, compare
from engines.simplify.facts.numerals import value_of
from engines.simplify.facts.patterns import patterns
from engines.simplify.sentence import language_for, read
from engines.text.language import Language

SAME = [
    ("３月５日に来てください。", "3月5日に来てください。"),
    ("1万円です。", "10,000円です。"),
    ("午後3時に始めます。", "15時に始めます。"),
    ("三月五日に一万五千円を払います。", "3月5日に15000円を払います。"),
    ("令和7年4月1日から", "2025年4月1日から"),
    ("2025/04/01 から開始", "2025年4月1日から始めます"),
    ("午前9時30分から", "9:30から"),
    ("午後3時半まで", "15:30まで"),
    ("電話は０３−１２３４−５６７８です", "電話は03-1234-5678です"),
    ("料金は¥1,000です", "料金は千円です"),
    ("3日以内に", "3日のうちに"),
    ("Go to terminus 5.", "Go to stop 5."),
    ("十分に注意してください", "よく気をつけてください"),
    ("一般の方も一緒にどうぞ", "みんなでどうぞ"),
    ("申請が必要です", "申し込まなければなりません"),
    ("予約は不要です", "予約はいりません"),
    ("1.5万円です", "1万5千円です"),
    ("3名まで", "三人まで"),
    ("5割引きです", "50%引きです"),
    ("4月1日（月）に", "4月1日の月曜日に"),
    ("3月5日から7日まで", "3月5日から3月7日まで"),
    ("午後1時から3時まで", "13時から15時まで"),
    ("立入禁止です", "入ってはいけません"),
    ("2万人が来ます", "20000人が来ます"),
    ("ご利用いただけません", "使えません"),
    ("It costs $1,000.", "It costs 1000 dollars."),
    ("Come on March 5, 2024 at 3 pm.", "Come on 5 March 2024 at 15:00."),
    ("There are twenty-five seats.", "There are 25 seats."),
    ("It has 2 million users.", "It has 2,000,000 users."),
    ("We cannot go.", "We can't go."),
    ("We are unable to go.", "We can not go."),
    ("It is one of the best.", "It is among the best."),
    ("Open 9 to 5 pm.", "Open 9 to 17:00."),
    ("The 3rd floor is shut.", "The third floor is shut."),
    ("You may go. May I come?", "You can go. Can I come?"),
]
DIFFERENT = [
    ("date", "3月5日に来てください", "3月6日に来てください"),
    ("date", "3月5日に来てください", "5月3日に来てください"),
    ("amount", "1万円です", "1,000円です"),
    ("time", "午後3時に", "午前3時に"),
    ("time", "午後3時に", "3時に"),
    ("negation", "参加できません", "参加できます"),
    ("negation", "参加できます", "参加できません"),
    ("amount", "大人は500円、子どもは300円です", "大人は300円、子どもは500円です"),
    ("number", "18歳以上の人", "18歳以下の人"),
    ("negation", "月曜は開きますが、火曜は開きません", "月曜は開きませんが、火曜は開きます"),
    ("negation", "ペットは入れますが、飲食はできません", "ペットは入れませんが、飲食はできます"),
    ("phone", "電話は03-1234-5678", "電話は03-1234-5679"),
    ("url", "https://example.com/a を見て", "https://example.com/b を見て"),
    ("name", "横浜市に行く", "川崎市に行く"),
    ("number", "3日間休みます", "3週間休みます"),
    ("number", "5kmです", "5mです"),
    ("amount", "500円です", "500人です"),
    ("amount", "500円です", "500ドルです"),
    ("number", "3人と3台", "3人と車"),
    ("date", "2025年3月5日", "3月5日"),
    ("number", "十分待つ", "20分待つ"),
    ("number", "一人です", "二人です"),
    ("number", "気温は-5度です", "気温は5度です"),
    ("number", "It is minus 5 outside.", "It is 5 outside."),
    ("negation", "Do not enter.", "Enter."),
    ("amount", "It costs $15.", "It costs $50."),
    ("amount", "It costs $15.", "It costs £15."),
    ("phone", "Call Smith on 020 7946 0123.", "Call Jones on 020 7946 0124."),
    ("date", "Open on Monday.", "Open on Tuesday."),
    ("number", "It took 5 days.", "It took 5 weeks."),
    ("time", "Come at 3 pm.", "Come at 3 am."),
    ("number", "People over 18 pay.", "People under 18 pay."),
    ("amount", "Adults pay $5 and children pay $3.", "Adults pay $3 and children pay $5."),
    ("negation", "Dogs are allowed but cats are not allowed.", "Dogs are not allowed but cats are allowed."),
    ("name", "London is large.", "Paris is large."),
]


def both(source, output):
    language = language_for(source, Language.ENGLISH)
    return read(source, language), read(output, language)


def changes(source, output, terms=()):
    return [str(change) for change in compare(*both(source, output), terms)]


@pytest.mark.parametrize(("source", "output"), SAME)
def test_an_equal_value_in_another_spelling_is_no_change(source, output):
    assert changes(source, output) == changes(output, source) == []


@pytest.mark.parametrize(("kind", "source", "output"), DIFFERENT)
def test_a_changed_fact_is_found_and_barred(kind, source, output):
    assert changes(source, output)[0].startswith(kind)
    assert breaks_facts(*both(source, output)) == (kind != "name")


def test_changes_are_told_in_the_users_own_characters():
    assert changes("𠮷田さんは３月５日に500円を払う", "𠮷田さんは３月６日に払う") == [
        "date changed: ３月５日 → ３月６日",
        "amount lost: 500円",
    ]


def test_the_users_terms_count_as_names():
    assert changes("処理券を買う", "シールを買う", ["処理券"]) == ["name lost: 処理券"]


def test_a_summary_may_drop_a_fact_but_not_change_one_or_flip_a_negation():
    source = "Pets are not allowed, and entry costs $5."
    assert not breaks_facts(*both(source, "Pets are not allowed."), may_drop=True)
    assert not breaks_facts(*both(source, "Entry costs $5."), may_drop=True)
    assert breaks_facts(*both(source, "Entry costs $6."), may_drop=True)
    assert breaks_facts(*both(source, "Pets are allowed."), may_drop=True)


def test_a_model_may_not_drop_one_of_two_equal_figures():
    assert breaks_facts(*both("大人は500円、子どもも500円です", "大人は500円です"))


@given(st.integers(1, 9999), st.integers(0, 9999))
def test_myriads_have_the_value_of_their_digits(high, low):
    assert (
        value_of(f"{high}万{low or ''}") == value_of(f"{high * 10_000 + low:,}") == str(high * 10_000 + low)
    )


@given(*[st.text("0123,.:/-一十万年月日時分円午後ないの $pmMay", max_size=14)] * 2)
def test_any_two_texts_compare_with_marks_inside_them(source, output):
    for change in compare(*both(source, output)):
        for fact, text in zip(change, (source, output), strict=True):
            assert fact is None or 0 <= fact.start < fact.end <= len(text)


@pytest.mark.parametrize("japanese", [True, False])
def test_no_cue_hides_a_match_of_its_pattern(japanese):
    text = (
        "http://a.jp www.a.jp a@b.jp 2025-04-01 2025.4.1 03-1234-5678 +81 3 12 345 3pm 3.30 a.m. 9:30 "
        "正午 noon midday midnight 令和元年 2025年 三月 3/5 5日 月曜 (火) 3時 5 May, Sept. 5, June, "
        "Friday today きのう 本日 $5 USD 5 ¥5 5円 5 yen 5 EUR 5 ドル 5 km ひとり twice"
    )
    for pattern in patterns(japanese):
        spelled = [found.span() for found in pattern.spelling.finditer(text)]
        assert spelled, pattern.spelling
        # A day of the week is known by the bracket before it.
        assert all(pattern.cue.search(text[max(0, start - 1) : end].lower()) for start, end in spelled)


@pytest.mark.parametrize(
    ("output", "changes"),
    [
        ("Ask Joanna or Annie.", ["name lost: Ann"]),
        ("Ask Joanna, Annie or ann", []),
        ("ann or Joanna or Annie", []),
    ],
)
def test_a_name_inside_a_longer_word_is_not_that_name(output, changes):
    before, after = (read(text, Language.ENGLISH) for text in ("Ask Ann, Annie or Joanna.", output))
    assert list(map(str, compare(before, after))) == changes
