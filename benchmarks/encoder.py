"""Encoding sentences beside sentence-transformers' defaults, with models loaded and nothing cached."""

from functools import partial

import numpy as np
from sentence_transformers import SentenceTransformer

from app.models import ModelStore
from benchmarks.goals import note_goal
from benchmarks.timing import empty_home, print_table, timed
from benchmarks.workloads import WORKLOADS
from engines.arrays import FloatArray
from engines.context import Context
from engines.encoding import ENGLISH_ENCODER, MULTILINGUAL_ENCODER
from engines.encoding.encoder import Encoder
from engines.encoding.precision import Precision, number_format


def ours(name: str, precision: Precision, texts: list[str]) -> FloatArray:
    with empty_home():
        return Encoder(name, Context(ModelStore()), precision).embed(texts)


def main() -> None:
    rows = []
    for language, name in (("en", ENGLISH_ENCODER), ("ja", MULTILINGUAL_ENCODER)):
        texts = list(dict.fromkeys(row["text"] for row in WORKLOADS["faq", language]()["documents"]))[:1500]
        peer = SentenceTransformer(str(ModelStore().folder(name)))
        theirs = timed(partial(peer.encode, texts, normalize_embeddings=True), 2)
        rows.append((language, "sentence-transformers", f"{len(texts) / theirs.seconds:,.0f}", "", ""))
        for precision in (Precision.FLOAT32, Precision.AUTOMATIC):
            own, path = timed(partial(ours, name, precision, texts), 2), number_format(name, precision)
            ratio, moved = (
                theirs.seconds / own.seconds,
                np.linalg.norm(own.value - theirs.value, axis=1).max(),
            )
            note_goal(f"Encoding sentences ({language}, {path}), against sentence-transformers", ratio, 2)
            rows.append((language, path, f"{len(texts) / own.seconds:,.0f}", f"{ratio:.1f}x", f"{moved:.0e}"))
    print_table(("Language", "Path", "Sentences a second", "Ratio", "Farthest that a vector moves"), rows)


if __name__ == "__main__":
    main()
