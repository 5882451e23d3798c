"""Vectors laid out on a plane, for maps."""

import numpy as np

from engines.arrays import FloatArray, IntArray
from engines.statistics import SEED


def principal_plane(vectors: FloatArray) -> FloatArray:
    """Each vector's first two principal components, each signed so that its largest loading is positive."""
    if len(vectors) < 2:
        return np.zeros((len(vectors), 2))
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    return centred @ (axes * np.sign(axes[np.abs(axes).argmax(axis=0), range(axes.shape[1])]))


def grouped_plane(vectors: FloatArray, labels: IntArray) -> FloatArray:
    """Each group as a disc beside the groups that are like it, and its vectors spread over the disc.

    Principal components alone pile dozens of groups on each other. This is quadratic in the groups.
    """
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    radii = np.sqrt([len(group) for group in members])
    centres = _spread(np.array([vectors[group].mean(axis=0) for group in members]), radii)
    points = np.zeros((len(vectors), 2))
    for group, centre, radius in zip(members, centres, radii, strict=True):
        local = _thin_plane(vectors[group])
        points[group] = centre + radius * local / max(np.linalg.norm(local, axis=1).max(), 1e-6)
    return points


def _thin_plane(vectors: FloatArray) -> FloatArray:
    """`principal_plane`, by the cheaper way round for a few long vectors."""
    if len(vectors) < 2:
        return np.zeros((len(vectors), 2))
    centred = vectors - vectors.mean(axis=0)
    variances, scores = np.linalg.eigh(centred @ centred.T)
    return (scores * np.sqrt(np.maximum(variances, 0)))[:, :-3:-1]


def _spread(centres: FloatArray, radii: FloatArray) -> FloatArray:
    """Stress majorisation in which near pairs count most, and discs that overlap count more still."""
    directions = centres / np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)
    width, touching = 2.5 * np.linalg.norm(radii), 1.15 * (radii[:, None] + radii)
    wanted = touching + width * np.maximum(1 - directions @ directions.T, 0) ** 2
    points = width * (_thin_plane(directions) + np.random.default_rng(SEED).normal(0, 0.01, (len(radii), 2)))
    at, others = points[:, 0] + 1j * points[:, 1], 1 - np.eye(len(radii))
    for step in range(100 if len(radii) > 1 else 0):
        apart = at[:, None] - at
        distances = np.maximum(np.abs(apart), 1e-9)
        overlapping = (distances < touching) & (step >= 40)
        weights = others * wanted**-2 * np.where(overlapping, 30, 1)
        at = (at + (weights * (at + apart * (wanted / distances))).sum(axis=1) / weights.sum(axis=1)) / 2
    return np.column_stack([at.real, at.imag])
