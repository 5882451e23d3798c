"""Imports as the window asks for them: a refusal comes back with what is needed to try again."""

from collections.abc import Callable
from dataclasses import dataclass

from app.corpus import Corpus
from app.files.account import Account
from app.files.joining import Keys, join
from app.files.source import Source
from engines.context import Context
from engines.errors import InputError
from resources.translation import Text


@dataclass(frozen=True)
class Attempt:
    account: Account
    corpus: Corpus | None = None
    problem: Text = ""


def prepare_to_read(context: Context) -> None:
    """For the job process to start and load the readers while the user is still picking a file."""
    import app.files.reading  # noqa: F401


def try_reading(context: Context, source: Source, known: Corpus | None = None) -> Attempt:
    """Pasted text is not kept, so for a corpus `known` from it only the spelling of values can change."""
    from app.files.reading import read

    account = Account("")
    if known and not source.readable:
        again = Corpus(known.name, known.table, known.lines, known.digest, source.spell(), known.notes)
        return Attempt(account, again)
    return _attempt(lambda: read(source, account), account)


def try_joining(context: Context, main: Corpus, other: Corpus, on: Keys) -> Attempt:
    return _attempt(lambda: join(main, other, on), Account(""))


def _attempt(work: Callable[[], Corpus], account: Account) -> Attempt:
    try:
        return Attempt(account, work())
    except InputError as error:
        return Attempt(account, problem=error.message)
