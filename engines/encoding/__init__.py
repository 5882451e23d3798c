"""Pretrained encoders: one path for every engine. This module is light; `encoder` does the work."""

from typing import NamedTuple

from engines.declaration import Model
from engines.text.language import Language
from resources.translation import tr

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENCODERS = (
    Model(ENGLISH_ENCODER, tr("Compares the meaning of English texts"), 92, "Apache-2.0"),
    Model(MULTILINGUAL_ENCODER, tr("Compares the meaning of Japanese and other texts"), 485, "Apache-2.0"),
)


class Recipe(NamedTuple):
    """What a model's sentence-transformers files add to BERT, beside mean pooling."""

    longest: int
    normalised: bool


RECIPES = {ENGLISH_ENCODER: Recipe(256, True), MULTILINGUAL_ENCODER: Recipe(128, False)}


def default_encoder(language: Language) -> str:
    return ENGLISH_ENCODER if language is Language.ENGLISH else MULTILINGUAL_ENCODER
