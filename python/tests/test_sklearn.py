import pickle

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import govde


@pytest.mark.parametrize(
    ("analyzer", "terms"),
    [
        (govde.lemmatize, ["ev", "ve", "yol"]),
        (govde.Lemmatizer(stopwords=True).lemmatize, ["ev", "yol"]),
    ],
)
def test_an_analyzer_clones_and_pickles(analyzer, terms):
    fitted = clone(TfidfVectorizer(analyzer=analyzer)).fit(["Evler ve yollar", "evde"])
    assert fitted.get_feature_names_out().tolist() == terms
    stored = pickle.loads(pickle.dumps(fitted))
    assert stored.transform(["Evimizden"]).toarray()[0, 0] == 1


def test_a_classifier_sees_negation():
    analyzer = govde.Lemmatizer(keep_negation=True).lemmatize
    model = make_pipeline(TfidfVectorizer(analyzer=analyzer), LogisticRegression())
    model.fit(["Ürünü beğendim", "Ürünü beğenmedim"], ["iyi", "kötü"])
    assert model.predict(["Beğenmediler", "Beğendiler"]).tolist() == ["kötü", "iyi"]
