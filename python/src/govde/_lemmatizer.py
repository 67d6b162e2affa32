"""The public calls."""

import operator
import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, get_args, overload

from ._arguments import check_many, check_str, is_missing, limit
from ._batches import lemmatize_all
from ._lists import word_list
from ._results import Match, Reading, Token, read_lemmas, read_readings, read_tokens
from ._session import Session
from ._wire import Kind, encode

Mode = Literal["context", "word", "greedy"]
Convention = Literal["headword", "treebank"]


class Lemmatizer:
    """Options, and a child process that starts at the first call.

    It is safe to share between threads, to fork with, and to pickle.

    Args:
        mode: "context" weighs a word's neighbours, "word" gives a form the same lemma
            everywhere, and "greedy" is a simple walk to compare against.
        convention: "headword" takes off inflection only, and "treebank" often cuts to the
            root. None is "treebank" with a model, and otherwise "headword".
        dictionary: A file of your own words, or an image from `govde dict build`.
        model: A file from `govde train`.
        ascii: Whether "cocuklar" may be read as "çocuklar".
        stopwords: Whether to drop stop words.
        threads: How many the child may use; 0 is every core.
        device: Where lemmas are found: "auto", "cpu", "gpu", "cuda[:N]" or "opencl[:N]".
    """

    def __init__(
        self,
        *,
        mode: Mode = "context",
        convention: Convention | None = None,
        dictionary: str | os.PathLike[str] | None = None,
        model: str | os.PathLike[str] | None = None,
        ascii: bool = True,
        stopwords: bool = False,
        threads: int = 0,
        device: str = "auto",
    ) -> None:
        if mode not in get_args(Mode):
            raise ValueError(f"mode must be one of {get_args(Mode)}, not {mode!r}")
        if convention not in (None, *get_args(Convention)):
            raise ValueError(
                f"convention must be one of {get_args(Convention)}, not {convention!r}"
            )
        if not 0 <= operator.index(threads) < 2**16:
            raise ValueError(f"threads must be from 0 to 65535, not {threads}")
        # ascii="off" and stopwords=["ve"] would both pass for True.
        for name, value in ("ascii", ascii), ("stopwords", stopwords):
            if value not in (True, False):
                raise TypeError(f"{name} must be True or False, not {value!r}")
        # The child may start after a change of folder.
        dictionary, model = (path and os.path.abspath(path) for path in (dictionary, model))
        self._options = {
            "mode": mode,
            "convention": convention,
            "dictionary": dictionary,
            "model": model,
            "ascii": ascii,
            "stopwords": stopwords,
            "threads": threads,
            "device": check_str("device", device),
        }
        self._flags = (
            f"--mode={mode}",
            f"--dict={dictionary or ''}",
            f"--model={model or ''}",
            f"--ascii={'auto' if ascii else 'off'}",
            f"--stopwords={bool(stopwords)}",
            f"--threads={threads:d}",
            f"--device={device}",
            *([f"--convention={convention}"] if convention else []),
        )
        self._last_session = Session(self._flags)

    @overload
    def lemmatize(self, text: str) -> list[str]: ...
    @overload
    def lemmatize(self, text: None) -> None: ...
    def lemmatize(self, text: str | None) -> list[str] | None:
        """Returns the lemmas of a text, without punctuation. None, NaN and pandas.NA give None."""
        if not isinstance(text, str) and is_missing(text):
            return None
        request = encode(Kind.LEMMATIZE, [check_str("text", text)])
        return read_lemmas(self._session().ask(request), 1)

    @overload
    def lemmatize_many(self, texts: Iterable[str]) -> list[list[str]]: ...
    @overload
    def lemmatize_many(self, texts: Iterable[str | None]) -> list[list[str] | None]: ...
    def lemmatize_many(self, texts: Iterable[Any]) -> list[Any]:
        """Returns what lemmatize gives for each text, and is far faster for short ones."""
        check_many("texts", texts)
        return lemmatize_all(self._session, texts)

    def tokens(self, text: str) -> list[Token]:
        """Returns the tokens of a text, punctuation included, with their offsets."""
        request = encode(Kind.TOKENS, [check_str("text", text)])
        return read_tokens(self._session().ask(request), text)

    def analyze(self, word: str) -> list[Reading]:
        """Returns every reading of one word, best first. Only the empty word has none."""
        request = encode(Kind.ANALYZE, [check_str("word", word)])
        return read_readings(self._session().ask(request), word)

    def suggest(self, word: str, n: int = 5) -> list[str]:
        """Returns up to n corrections of a word, best first, and none if it is spelled right."""
        request = encode(Kind.SUGGEST, [check_str("word", word)], [limit("n", n)])
        return self._session().ask(request).strings

    def nearest(
        self,
        word: str,
        n: int | None = 5,
        *,
        words: Iterable[str] | Mapping[str, int] | None = None,
        max_distance: int | None = None,
        transpose: bool = False,
        ignore_case: bool = False,
        ignore_accents: bool = False,
    ) -> list[Match]:
        """Returns the entries nearest to a word by Levenshtein distance.

        They come nearest first, then by higher count, then in the list's order.

        Args:
            word: The query.
            n: How many to return at most; None for no limit.
            words: The entries, or a mapping from each to its count; by default the
                dictionary's headwords. The last eight lists stay indexed. A tuple is
                recognized at once, while any other is compared entry by entry.
            max_distance: Return none that is farther.
            transpose: Whether a swap of neighbours costs 1.
            ignore_case: Whether to compare without case; I, İ, ı and i are then one letter.
            ignore_accents: Whether to compare without diacritics.
        """
        answer = self._session().nearest(
            word_list(words, transpose, ignore_case, ignore_accents),
            check_str("word", word),
            limit("n", n),
            limit("max_distance", max_distance),
        )
        return list(map(Match, answer.strings, answer.numbers))

    def close(self) -> None:
        """Ends the child now, and not at collection or exit. A later call starts another."""
        self._session().close()

    def __enter__(self) -> "Lemmatizer":  # noqa: PYI034 (Self needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._options,)

    def _session(self) -> Session:
        # After a fork, the child and perhaps the lock are another process's.
        if self._last_session.pid != os.getpid():
            self._last_session = Session(self._flags)
        return self._last_session


DEFAULT = Lemmatizer()


def _unpickle(options: dict[str, Any]) -> Lemmatizer:
    """Pools and Spark unpickle for every task, so equal copies share a child that outlives them.

    Stored pickles name this function.
    """
    if {"convention": None, **options} == DEFAULT._options:  # older pickles have none
        return DEFAULT
    files = filter(os.path.exists, filter(None, (options["dictionary"], options["model"])))
    return _shared(*map(os.path.getmtime, files), **options)


@lru_cache(maxsize=8)
def _shared(*_file_times: float, **options: Any) -> Lemmatizer:
    return Lemmatizer(**options)
