"""A pane in which people rate any engine's outputs blind, from the keyboard.

Describe what a rater sees: labelled columns of text, one cell for each output, the output itself last. Leave
out the system and the scores.

    examples = Examples([(tr("Source"), sources), (tr("Correction"), corrections)])

Then add `rating_page()` to the result's pages, and answer for it in the inspector:

    if query.panel == RATING_PANEL:
        return rating_panel(examples, query, context.decisions)

`rating_columns(examples, context.decisions)` gives each criterion's mean rating for every output, NaN where
there is none: call it in `compute` and `revise`, and use the columns like any rating that came in the file.
`rating_tables` gives the single ratings and the raters' agreement, to add to the result's tables.

A rating is a `Decision` about the texts that were shown, so it outlives a rerun with other rows, and
identical outputs are rated once. An `Examples` hashes its texts on first use, so cache it by run.
"""

from engines.rating.examples import Examples
from engines.rating.pane import RATING_PANEL, rating_page, rating_panel
from engines.rating.ratings import RATING_TABLES, rating_columns, rating_tables

__all__ = [
    "RATING_PANEL",
    "RATING_TABLES",
    "Examples",
    "rating_columns",
    "rating_page",
    "rating_panel",
    "rating_tables",
]
