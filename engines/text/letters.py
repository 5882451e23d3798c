"""Telling a text with words, in any script, from one of spaces and punctuation."""

import re

has_letter = re.compile(r"[^\W_]").search
