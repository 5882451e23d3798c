"""The folder that `kotoscope run` writes: all or nothing, and never over a file that is not a run's."""

import hashlib
import json
import math
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pyarrow.csv

from app.report import report_html
from app.runs import Record, export
from engines.context import Context
from engines.errors import InputError
from resources.translation import tr

_MANIFEST, _REPORT = "run.json", "report.html"


def check_run_folder(folder: Path) -> None:
    """Refuse, before a long run, a folder that could not be written after it."""
    with _staging(folder):
        _refuse_to_overwrite(folder, [_MANIFEST, _REPORT], _earlier_run(folder))


def write_run_folder(context: Context, record: Record, folder: Path) -> None:
    with _staging(folder) as staging:
        new = staging / "new"
        names = _write_files(context, record, new)
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            new.rename(folder)
            return
        earlier = _earlier_run(folder, keep={corpus.digest for corpus in record.request.corpora.values()})
        _refuse_to_overwrite(folder, names, earlier)
        # run.json leaves first and arrives last, so a folder that has one is complete.
        _move_all(
            [(folder / name, staging / "old" / name) for name in earlier]
            + [(new / name, folder / name) for name in names]
        )


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as `folder`, so that moving out of it is only a rename."""
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        staging = nearest / f".kotoscope-{uuid.uuid4().hex[:8]}"
        staging.mkdir()
        try:
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise InputError(
            tr(
                "The folder {folder} could not be written ({cause}), and is as it was. Choose another.",
                folder=str(folder),
                cause=error.strerror or str(error),
            )
        ) from error


def _write_files(context: Context, record: Record, folder: Path) -> list[str]:
    request, result = record.request, record.result
    (folder / "tables").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:  # Arrow and hashlib let go of the GIL, which the report needs
        written = {
            f"tables/{name}.csv": pool.submit(_write_table, table, folder / "tables" / f"{name}.csv")
            for name, table in result.tables.items()
        }
        for file in result.exports:
            if file.always:
                (folder / file.name).write_bytes(export(context, record, file.name, request.decisions))
        html = report_html(context, record, request.decisions)
        (folder / _REPORT).write_bytes(html.encode(errors="replace"))
    files = {
        name: written[name].result() if name in written else _digest(folder / name)
        for name in sorted({*written, *(path.name for path in folder.iterdir() if path.is_file())})
    }
    description = {
        "engine": request.engine,
        "version": record.version,
        "settings": vars(record.run.settings),
        "inputs": {
            name: {"name": each.name, "sha256": each.digest, "roles": request.roles[name]}
            for name, each in request.corpora.items()
        },
        "signature": record.signature,
        "figures": {name: value for name, value in result.figures.items() if math.isfinite(value)},
        "warnings": list(map(str, result.warnings)),
        "files": files,
    }
    spelled = json.dumps(description, ensure_ascii=False, indent=2, default=lambda number: number.item())
    (folder / _MANIFEST).write_bytes(spelled.encode(errors="backslashreplace"))
    return [*files, _MANIFEST]


def _write_table(table: pyarrow.Table, path: Path) -> str:
    """Returns the file's digest."""
    pyarrow.csv.write_csv(table, path)
    return _digest(path)


def _earlier_run(folder: Path, keep: Collection[str] = ()) -> list[str]:
    """The files that a run wrote here and nobody has changed, but for those with a digest in `keep`."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        listed = dict(manifest["files"]) if manifest["signature"] and manifest["engine"] else {}
        present = {path.relative_to(folder).as_posix(): path for path in _files_in(folder)}
        return [_MANIFEST] + [
            name
            for name, digest in listed.items()
            if name in present and digest not in keep and _digest(present[name]) == digest
        ]
    return []


def _refuse_to_overwrite(folder: Path, names: Iterable[str], earlier: Collection[str]) -> None:
    for name in names:
        if name not in earlier and (folder / name).exists():
            raise InputError(
                tr(
                    "{file} would be overwritten, and it is not an unchanged file from an earlier run. "
                    "Move it, or choose another folder.",
                    file=str(folder / name),
                )
            )


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in (*folder.glob("*"), *folder.glob("tables/*")) if path.is_file())


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
