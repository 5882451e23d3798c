"""The engine and BERTopic, on the same texts."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from app.files import read_corpus
from app.models import ModelStore
from benchmarks.csv_files import read_rows
from benchmarks.timing import DATA, run_engine
from engines.arrays import FloatArray, IntArray
from engines.context import Context
from engines.encoding import default_encoder
from engines.encoding.encoder import Encoder
from engines.encoding.precision import Precision
from engines.result import Result
from engines.text.language import detect_language

RANKED, CLUSTERED = ("travel_duplicates", "teaching_answers"), ("banking77_test", "xsid_ja_test")


def columns(name: str) -> dict[str, list[str]]:
    return read_corpus(str(DATA / "faq" / f"{name}.csv")).table.to_pydict()


def run(table: Mapping[str, Sequence[Any]], **settings: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        pyarrow.csv.write_csv(pa.table(table), path := Path(folder) / "documents.csv")
        return run_engine("faq", {"documents": path}, **settings).result


def found_labels(result: Result) -> IntArray:
    return np.array([int(cluster or 0) - 1 for cluster in result.tables["ranking"]["cluster"].to_pylist()])


def embeddings(texts: Sequence[str], precision: Precision = Precision.AUTOMATIC) -> FloatArray:
    model = default_encoder(detect_language(texts))
    return Encoder(model, Context(ModelStore()), precision).embed(texts)


def bertopic_labels(texts: Sequence[str], vectors: FloatArray) -> IntArray:
    """With its defaults, which include an unseeded UMAP."""
    from bertopic import BERTopic

    return np.array(BERTopic(language="multilingual").fit_transform(list(texts), vectors)[0])


def bertopic_from_file(files: Mapping[str, Path]) -> list[int]:
    """With the encoder that Kotoscope would choose."""
    from bertopic import BERTopic

    texts = [row["text"] for row in read_rows(files["documents"])]
    model = ModelStore().folder(default_encoder(detect_language(texts)))
    return BERTopic(language="multilingual", embedding_model=str(model)).fit_transform(texts)[0]


def agreement(intents: Sequence[str | int], labels: IntArray) -> float:
    """Adjusted mutual information, with the one-offs as one group or as one each, whichever is lower."""
    from sklearn.metrics import adjusted_mutual_info_score

    alone = np.where(labels < 0, -1 - np.arange(len(labels)), labels)
    return min(adjusted_mutual_info_score(intents, each) for each in (labels, alone))
