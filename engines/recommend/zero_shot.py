"""The paper's zero-shot model: a perceptron scores a post and a tag, and a user scores as their best post."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from engines.arrays import FloatArray, IntArray, slices
from engines.encoding.encoder import unit_vectors
from engines.recommend import Loss
from engines.recommend.blocks import pooled
from engines.recommend.community import Posts
from engines.recommend.labels import Training
from engines.recommend.meaning import shrunk_mean
from engines.statistics import SEED

DIMENSIONS, HIDDEN = 64, 32
_STEPS, _BATCH, _POSTS_PER_USER = 200, 128, 8
_LEARNING_RATE = 0.0015
_PAIRS_PER_BLOCK = 1 << 14


@dataclass(frozen=True, eq=False)
class Embedded:
    posts: torch.Tensor
    tags: torch.Tensor


def reduce_vectors(posts: FloatArray, tags: FloatArray) -> Embedded:
    """Both centred, whitened on the posts' main axes, and of unit length.

    Raw fastText means and [CLS] vectors all point much the same way, which leaves the perceptron little to
    tell apart.
    """
    posts, tags = posts - shrunk_mean(posts), tags - shrunk_mean(tags)
    variances, axes = np.linalg.eigh(posts.T @ posts)
    variances, axes = variances[-DIMENSIONS:], axes[:, -DIMENSIONS:]
    whitening = axes / np.sqrt(np.maximum(variances, variances[-1] * 1e-3))
    return Embedded(*(torch.from_numpy(unit_vectors(each @ whitening)) for each in (posts, tags)))


class Perceptron(torch.nn.Module):
    """One ReLU layer over [post, tag, post × tag, |post - tag|].

    It starts out rising with the cosine of the two. From random weights it would mostly learn the tags
    that it is shown, and little that carries over to new ones.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.post, self.tag, self.product, self.difference = (torch.nn.Linear(size, HIDDEN) for _ in range(4))
        self.output = torch.nn.Linear(HIDDEN, 1)
        torch.nn.init.constant_(self.product.weight, 0.1)
        self.output.weight.data.abs_()

    def forward(self, posts: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
        """Of vectors that broadcast against each other. The product is scaled up to the size of the rest."""
        joint = self.product(posts * (tags * posts.shape[-1])) + self.difference((posts - tags).abs())
        return self.output((joint + self.post(posts) + self.tag(tags)).relu()).squeeze(-1)


class ZeroShot:
    def __init__(self, posts: Posts, embedded: Embedded, training: Training, loss: Loss) -> None:
        self._posts, self._embedded = posts, embedded
        with torch.random.fork_rng([]):
            torch.manual_seed(SEED)
            self._network = Perceptron(embedded.posts.shape[1])
        if training.known.nnz:
            self._train(training, loss)

    def scores(self, users: IntArray) -> FloatArray:
        posts, counts = self._posts.of(users), self._posts.counts[users]
        return pooled(np.maximum, self._against_all_tags, posts, counts, len(self._embedded.tags))

    @torch.inference_mode()
    def post_scores(self, posts: IntArray, tags: IntArray) -> FloatArray:
        scores = [
            self._network(self._embedded.posts[posts[block]], self._embedded.tags[tags[block]])
            for block in slices(len(posts), _PAIRS_PER_BLOCK)
        ]
        return torch.cat(scores).numpy()

    @torch.inference_mode()
    def _against_all_tags(self, posts: IntArray) -> FloatArray:
        tags = self._embedded.tags
        blocks = self._embedded.posts[posts, None].split(max(1, _PAIRS_PER_BLOCK // len(tags)))
        return torch.cat([self._network(block, tags) for block in blocks]).numpy()

    def _train(self, training: Training, loss: Loss) -> None:
        """Each step draws true pairs, a false tag for each, and a few of the user's posts for the maximum."""
        random = np.random.default_rng(SEED)
        optimiser = torch.optim.Adam(self._network.parameters(), _LEARNING_RATE)
        all_users, all_true = training.known.nonzero()
        chances = 1 / np.diff(training.known.indptr)[all_users]
        steps = int(np.clip(len(all_users) // _BATCH, _STEPS, 10 * _STEPS))
        for drawn in random.choice(len(all_users), (steps, _BATCH), p=chances / chances.sum()):
            users, false = all_users[drawn], random.choice(np.flatnonzero(training.seen), _BATCH)
            really_false = torch.from_numpy(training.known[users, false] == 0)
            within = random.integers(self._posts.counts[users], size=(_POSTS_PER_USER, _BATCH))
            posts = self._embedded.posts[self._posts.offsets[users] + within]
            tags = self._embedded.tags[np.stack([all_true[drawn], false])][:, None]
            for_true, for_false = self._network(posts, tags).amax(dim=1)
            optimiser.zero_grad()
            (_losses(for_true, for_false, loss) * really_false).mean().backward()
            optimiser.step()


def _losses(true: torch.Tensor, false: torch.Tensor, loss: Loss) -> torch.Tensor:
    if loss is Loss.MARGIN:
        return (1 - true + false).relu()
    return -functional.logsigmoid(true) - functional.logsigmoid(-false)
