"""How numbers, dates, times, amounts, phone numbers and addresses are written, and the value of each.

A value ignores spelling: a date is "2025y 3m 5d", a time "15:00", an amount "¥500" and a quantity "5 km".
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from engines.simplify.facts.fact import Kind
from engines.simplify.facts.numerals import ENGLISH_NUMBER, JAPANESE_NUMBER, ORDINALS, value_of

Reader = Callable[[re.Match[str]], str]


class Pattern(NamedTuple):
    """`cue` is far quicker than `spelling`, and is found in the lower case of any text that holds a match."""

    kind: Kind
    cue: re.Pattern[str]
    spelling: re.Pattern[str]
    reader: Reader


_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_CURRENCIES = {
    "¥": "円|yen|JPY",
    "$": "ドル|dollars?|USD",
    "£": "ポンド|GBP|pounds?",
    "€": "ユーロ|euros?|EUR",
}
_UNITS = {
    "%": "%|パーセント|per ?cent",
    "km": "km|キロメートル|kilomet(?:er|re)s?",
    "cm": "cm|センチメートル|センチ|centimet(?:er|re)s?",
    "mm": "mm|ミリメートル|millimet(?:er|re)s?",
    "kg": "kg|キログラム|kilograms?",
    "g": "g|グラム|grams?",
    "m": "m|メートル|met(?:er|re)s?",
    "mile": "miles?",
    "hour": "時間|hours?",
    "minute": "分間?|minutes?",
    "second": "秒間?|seconds?",
    "day": "日間|days?",
    "week": "週間?|weeks?",
    "month": "[かヶヵカケ箇]月間?|months?",
    "year": "年間?|歳|才|years?",
    "person": "人|名|people|persons?",
}
_SPOKEN = {"ひとり": "1 person", "ふたり": "2 person", "ひとつ": "1", "ふたつ": "2", "twice": "2"}
_RELATIVE_DAYS = {
    "today": "本日|今日|きょう|today",
    "tomorrow": "明日|あした|tomorrow",
    "yesterday": "昨日|きのう|yesterday",
}
_MONTH = "|".join(rf"{month}|{month[:3]}\b\.?" for month in _MONTHS) + r"|Sept\b\.?"
_MONTH_CUE = "|".join(month[:3].lower() for month in _MONTHS)


def _date(found: re.Match[str]) -> str:
    parts = {key: text for key, text in found.groupdict().items() if text}
    if era := parts.pop("era", ""):
        parts["y"] = str(_ERAS[era] + int(value_of(parts["y"].replace("元", "1"))))
    if name := parts.pop("name", ""):
        parts["m"] = str([month[:3] for month in _MONTHS].index(name[:3].title()) + 1)
    return " ".join(value_of(parts[key]) + key for key in "ymd" if key in parts)


def _time(found: re.Match[str]) -> str:
    parts = found.groupdict()
    half, hour = (parts["half"] or "").lower(), int(value_of(parts["h"]))
    if hour < 12 and (half.startswith(("午後", "夜", "夕方", "p")) or (half.startswith("昼") and hour < 6)):
        hour += 12
    elif hour == 12 and half.startswith(("夜", "a")):
        hour = 0
    minute = "30" if parts.get("thirty") else value_of(parts["m"] or "0")
    return f"{hour}:{minute:0>2}"


def _named(names: dict[str, str], text: str | None) -> str:
    if not text:
        return ""
    return next((name for name, pattern in names.items() if re.fullmatch(pattern, text, re.I)), "")


def _amount(found: re.Match[str]) -> str:
    return (_named(_CURRENCIES, found["unit"]) or found["unit"]) + value_of(found["n"])


def _quantity(found: re.Match[str]) -> str:
    value, unit = value_of(found["n"]), _named(_UNITS, found["unit"])
    if found["unit"] == "割":
        value, unit = value_of(str(Decimal(value) * 10)), "%"
    return f"{'-' * bool(found['minus'])}{value}{'.5' * bool(found['half'])} {unit}".strip()


@cache
def patterns(japanese: bool) -> list[Pattern]:
    """In order of precedence: text that one pattern takes is hidden from the later ones."""
    number = JAPANESE_NUMBER if japanese else ENGLISH_NUMBER
    ends = "(?![a-z])"
    morning = r"(?:(?P<half>午前|午後|朝|昼|夜|夕方)の? ?)?"
    day, year = r"(?P<d>\d{1,2})(?:st|nd|rd|th)?\b(?![:.,]\d)", r"(?:,? (?P<y>\d{4})\b)?"
    month = rf"\b(?-i:(?P<name>{_MONTH}))(?![a-z])"
    units = "|".join([*_UNITS.values(), "割"])
    signs, currencies = "[¥$£€]|USD|GBP|EUR|JPY", "|".join(_CURRENCIES.values())
    relative, spoken = "|".join(_RELATIVE_DAYS.values()), "|".join(_SPOKEN)
    listed: list[tuple[Kind, str, str, Reader]] = [
        (Kind.URL, "://|www", r"(?:https?://|www\.)[!#-'*-;=?-~]*[a-z0-9/=#_-]", lambda found: found[0]),
        (
            Kind.URL,
            "@",
            r"(?<![a-z0-9._+-])[a-z0-9._+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+",
            lambda found: found[0],
        ),
        (Kind.DATE, r"[-/.]\d", r"(?<!\d)(?P<y>\d{4})([-/.])(?P<m>\d\d?)\2(?P<d>\d\d?)(?!\d)", _date),
        (
            Kind.PHONE,
            r"\d\d\d",
            r"(?<![\d.,])(?:(?:\+\d{1,3}[ -]?\d{1,4}|\(?0\d{1,4}|\(?\d{3}(?=\) ?\d{3}-|-\d{3}-))"
            r"[-‐−ー ()]{1,2}\d{2,4}[-‐−ー )]\d{3,4}|0\d{9,10})(?!\d)",
            lambda found: re.sub(r"\D", "", found[0]),
        ),
        (
            Kind.TIME,
            r"\d ?[ap]",
            rf"(?<!\d)(?P<h>\d\d?)(?:[:.](?P<m>\d\d))? ?(?P<half>[ap]\.m\.|[ap]m){ends}",
            _time,
        ),
        (Kind.TIME, r":\d", rf"{morning}(?<!\d)(?P<h>\d\d?):(?P<m>\d\d)(?!\d)", _time),
        (Kind.TIME, "正午|noon|dday", r"正午|\b(?:12 )?(?:noon|midday)\b", lambda found: "12:00"),
        (Kind.TIME, "ght", r"\b(?:12 )?midnight\b", lambda found: "0:00"),
    ]
    if japanese:
        short = r"(?<![\d.,])(?:\d\d?|[一二三四五六七八九十]{1,3})"
        month_day = rf"(?P<m>{short}) ?月(?: ?(?P<d>{short}) ?日(?!間))?"
        listed += [
            (Kind.DATE, "年", rf"(?P<era>{'|'.join(_ERAS)}) ?(?P<y>元|{short}) ?年(?: ?{month_day})?", _date),
            (
                Kind.DATE,
                "年",
                rf"(?<![\d.,])(?P<y>\d{{4}}|[〇一二三四五六七八九]{{4}}) ?年(?![間前])(?: ?{month_day})?",
                _date,
            ),
            (Kind.DATE, "月", month_day, _date),
            (Kind.DATE, "/", r"(?<![\d/])(?P<m>1[0-2]|0?[1-9])/(?P<d>[0-3]?\d)(?![\d/])", _date),
            (Kind.DATE, "日", rf"(?P<d>{short})日(?![間前後分目]|以[内上])", _date),
            (
                Kind.DATE,
                r"曜|\(",
                r"([月火水木金土日])曜日?|(?<=\()([月火水木金土日])(?=[)・])",
                lambda found: _DAYS["月火水木金土日".index(found[1] or found[2])],
            ),
            (
                Kind.TIME,
                "時",
                rf"{morning}(?P<h>{short})時(?![間代期])(?:(?P<m>{short})分|(?P<thirty>半))?",
                _time,
            ),
        ]
    else:
        listed += [
            (Kind.DATE, _MONTH_CUE, rf"\b{day} (?:of )?{month}{year}", _date),
            (Kind.DATE, _MONTH_CUE, rf"{month} (?:the )?{day}{year}", _date),
            (Kind.DATE, _MONTH_CUE, rf"(?!(?<![a-z] )May [a-z]){month}{year}", _date),
            (Kind.DATE, "day", rf"\b({'|'.join(_DAYS)})days?\b", lambda found: found[1].lower()),
        ]
    return [
        Pattern(kind, re.compile(cue), re.compile(pattern, re.IGNORECASE), reader)
        for kind, cue, pattern, reader in [
            *listed,
            (
                Kind.DATE,
                relative,
                f"(?<![a-z])(?:{relative})(?![a-z本])",
                lambda found: _named(_RELATIVE_DAYS, found[0]),
            ),
            (Kind.AMOUNT, signs.lower(), rf"(?P<unit>{signs}) ?(?P<n>{number})", _amount),
            (
                Kind.AMOUNT,
                currencies.lower(),
                rf"(?<!\d)(?P<n>{number}) ?(?P<unit>{currencies}){ends}",
                _amount,
            ),
            (
                Kind.NUMBER,
                "",
                r"(?P<minus>(?<![0-9a-z)%年月日時分円階])[-−](?=\d)(?<!\d .)"
                r"|マイナス|氷点下|(?<![a-z])minus )?"
                rf"(?P<n>{number}|\b(?:{'|'.join(list(ORDINALS)[1:])})\b)"
                rf"(?:[ -]?(?P<unit>{units}){ends}(?P<half>半)?)?",
                _quantity,
            ),
            (Kind.NUMBER, spoken, spoken, lambda found: _SPOKEN[found[0].lower()]),
        ]
    ]
