"""When an encoder may multiply in bfloat16. It is decided without torch, which a cached run never loads."""

import runpy
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engines.encoding import RECIPES
from engines.settings import setting
from resources.translation import tr


class Precision(StrEnum):
    AUTOMATIC = "auto"
    FLOAT32 = "float32"


def precision_setting() -> Any:
    """For engines whose quality figures move by less than 0.005 in bfloat16."""
    return setting(
        Precision.AUTOMATIC,
        tr("Model precision"),
        tr("Some processors read texts sooner with fewer digits, which can change a score's third decimal."),
        choices={
            Precision.AUTOMATIC: tr("Faster, where the processor allows"),
            Precision.FLOAT32: tr("Full, as on every computer"),
        },
        advanced=True,
        formerly=Precision.FLOAT32,
    )


def number_format(model: str, precision: Precision) -> str:
    """As a signature names it."""
    quicker = precision is Precision.AUTOMATIC and model in RECIPES and _suits_bfloat16()
    return "bfloat16" if quicker else "float32"


@cache
def _suits_bfloat16() -> bool:
    """AVX-512 is known to give a text the same bits in any batch. AMX and GPUs are unchecked."""
    from llvmlite.binding import get_host_cpu_features

    features, torch = get_host_cpu_features(), find_spec("torch")
    assert torch and torch.origin
    build = runpy.run_path(str(Path(torch.origin).with_name("version.py")))
    for_gpu = any(build.get(kind) for kind in ("cuda", "hip", "xpu"))
    return bool(features.get("avx512bf16")) and not features.get("amx-bf16") and not for_gpu
