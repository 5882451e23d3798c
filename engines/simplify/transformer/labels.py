"""The labels that steer a Transformer: a level, and a bucket of each feature."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from engines.simplify.controls import Controls
from engines.simplify.scoring.features import BUCKETS, FEATURES
from engines.simplify.settings import LabelPlace

LEVEL = "level"
EVERY_LABEL = (LEVEL, *(feature.setting for feature in FEATURES))


@dataclass(frozen=True)
class Labelling:
    """With several kinds of label, training leaves some out, so that any may be left out later."""

    kinds: Sequence[str] = EVERY_LABEL
    place: LabelPlace = LabelPlace.END

    def labels(self, controls: Controls) -> list[str]:
        level = [f"[2{controls.level}]"] if controls.level and LEVEL in self.kinds else []
        return level + [
            f"[{feature.setting[0]}{feature.bucket(value)}]"
            for feature, value in zip(FEATURES, controls.asked, strict=True)
            if feature.setting in self.kinds and value is not None and not math.isnan(value)
        ]

    def every(self, levels: Sequence[str]) -> list[str]:
        asked = [Controls(level=level) for level in levels]
        asked += [
            Controls().asking(feature, feature.middle(at)) for feature in FEATURES for at in range(BUCKETS)
        ]
        return [label for controls in asked for label in self.labels(controls)]

    def nearest(self, controls: Controls, trained: Collection[str]) -> list[str]:
        """The labels, each with the nearest bucket that training showed: any other means nothing."""
        for feature, value in zip(FEATURES, controls.asked, strict=True):
            if value is not None:
                middles = sorted(
                    map(feature.middle, range(BUCKETS)),
                    key=lambda each: abs(feature.bucket(each) - feature.bucket(value)),
                )
                shown = (
                    each
                    for each in middles
                    if set(self.labels(Controls().asking(feature, each))) <= set(trained)
                )
                controls = controls.asking(feature, next(shown, None))
        return [label for label in self.labels(controls) if label in trained]

    def attach(self, words: list[str], labels: list[str]) -> list[str]:
        return labels + words if self.place is LabelPlace.START else words + labels
