"""A spaCy component: `nlp.add_pipe("govde")`. spaCy finds it through an entry point."""

from collections.abc import Iterable, Iterator
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc

from ._lemmatizer import Convention, Lemmatizer, Mode
from ._results import Token


class Tagger:
    """Sets lemma, part of speech and morphology on spaCy's own tokens."""

    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer

    def __call__(self, doc: Doc) -> Doc:
        return self._tag(doc, self._lemmatizer.tokens(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        rest = iter(docs)
        while batch := list(islice(rest, batch_size)):
            yield from map(self._tag, batch, self._lemmatizer.tokens_many(d.text for d in batch))

    def _tag(self, doc: Doc, tokens: list[Token]) -> Doc:
        ours = {(token.start, token.text): token for token in tokens}
        for token in doc:
            if token.is_space:
                token.lemma_ = token.text
                token.pos_ = "SPACE"
                continue
            # Where spaCy cuts the text otherwise, its token is read without neighbours.
            found = ours.get((token.idx, token.text)) or self._lemmatizer.analyze(token.text)[0]
            token.lemma_ = found.lemma
            token.pos_ = found.pos
            token.set_morph(found.features)  # type: ignore[attr-defined]
        return doc


@Language.factory(
    "govde",
    assigns=["token.lemma", "token.pos", "token.morph"],
    default_config={
        "mode": "context",
        "convention": None,
        "dictionary": None,
        "model_file": None,
        "ascii": True,
    },
)
def make_tagger(
    nlp: Language,
    name: str,
    mode: Mode,
    convention: Convention | None,
    dictionary: str | None,
    model_file: str | None,
    ascii: bool,
) -> Tagger:
    """Takes the options of Lemmatizer. In spaCy, the name "model" is for a network."""
    return Tagger(
        Lemmatizer(
            mode=mode,
            convention=convention,
            dictionary=dictionary,
            model=model_file,
            ascii=ascii,
            features=True,
        )
    )
