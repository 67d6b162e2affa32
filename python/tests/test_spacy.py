import pickle

import pytest
import spacy
from spacy.tokens import Doc

from support import SENTENCE, TEXTS


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("tr")
    nlp.add_pipe("govde")
    return nlp


def tags(doc):
    return [(t.text, t.lemma_, t.pos_, str(t.morph)) for t in doc]


def test_sets_lemma_pos_and_morphology(nlp):
    doc = nlp(SENTENCE)
    assert [t.lemma_ for t in doc] == ["kitap", "izmir", "getir", "."]
    assert [t.pos_ for t in doc] == ["NOUN", "PROPN", "VERB", "PUNCT"]
    assert doc[1].morph.get("Case") == ["Abl"]


def test_weighs_neighbours(nlp):
    doc = nlp("Ünlü yazar her gün mektup yazar.")
    assert (doc[1].lemma_, doc[5].lemma_) == ("yazar", "yaz")


def test_keeps_spacys_tokens(nlp):
    for text, doc in zip(TEXTS, nlp.pipe(TEXTS, batch_size=3), strict=True):
        assert [t.text for t in doc] == [t.text for t in nlp.make_doc(text)]
        assert all(t.lemma_ and t.pos_ for t in doc)
        assert tags(doc) == tags(nlp(text))


def test_tokens_that_govde_would_not_cut_so(nlp):
    doc = nlp(Doc(nlp.vocab, words=["evlerde", "yollarda"], spaces=[False, False]))
    assert [t.lemma_ for t in doc] == ["ev", "yol"]


def test_options_survive_saving_and_pickling(tmp_path):
    nlp = spacy.blank("tr")
    nlp.add_pipe("govde", config={"convention": "treebank"})
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert copy("öldürdü")[0].lemma_ == "öl"
