"""The two BERTs that the papers' methods read with. Light enough for an engine's declaration to import."""

from engines.declaration import Model
from resources.translation import Message

ENGLISH_BERT = "google-bert/bert-base-uncased"
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"


def bert_models(english_purpose: Message, other_purpose: Message) -> tuple[Model, Model]:
    return (
        Model(ENGLISH_BERT, english_purpose, 441, "Apache-2.0"),
        Model(MULTILINGUAL_BERT, other_purpose, 717, "Apache-2.0"),
    )
