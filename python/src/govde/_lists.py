"""The lists that nearest searches."""

import operator
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from . import _wire
from ._arguments import check_str, column


class WordList(NamedTuple):
    """All that an index depends on, so that equal values can share one."""

    flags: int
    entries: list[str] | tuple[str, ...]
    counts: list[int]

    def copy(self) -> "WordList":
        """Returns a value that stays as it is when the user's list changes."""
        return self._replace(entries=self.entries[:])

    def request(self, slot: int) -> bytes:
        for entry in self.entries:
            check_str("each of words", entry)
        numbers = [slot, self.flags]
        for count in map(operator.index, self.counts):
            if not 0 <= count < 2**64:
                raise ValueError(f"a count must be from 0 to 2**64 - 1, not {count}")
            numbers += count & 0xFFFFFFFF, count >> 32
        return _wire.encode(_wire.Kind.INDEX, self.entries, numbers)


def word_list(
    words: Iterable[str] | None, transpose: bool, ignore_case: bool, ignore_accents: bool
) -> WordList:
    options = words is None, transpose, ignore_case, ignore_accents
    flags = sum(1 << bit for bit, on in enumerate(options) if on)
    if words is None:
        return WordList(flags, (), [])
    entries = column("words", words)
    counts = list(words.values()) if isinstance(words, Mapping) else []
    # A tuple that comes again is known by its identity, without a look at its entries.
    return WordList(flags, entries if isinstance(entries, list | tuple) else list(entries), counts)
