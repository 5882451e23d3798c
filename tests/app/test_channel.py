from enum import StrEnum
from multiprocessing import Pipe

from app.jobs.channel import Channel
from engines.views import Decision, Note, Tone


def test_an_engines_own_enum_arrives_as_text_and_a_tone_as_itself():
    edit = StrEnum("Edit", ["HIDE"])
    sender, receiver = (Channel(end, {}) for end in Pipe())
    sender.send((Decision(edit.HIDE, "topic"), Note("", Tone.BAD)))
    decision, note = receiver.receive()
    assert (type(decision.kind), decision.kind) == (str, "hide") and note.tone is Tone.BAD
