"""Measures what lemmas do to a sentiment classifier, on shop reviews.

Usage: sentiment.py DATA [--folds N] [--repeat N]

DATA is the data folder of docs/accuracy.md. Every row has the same folds, TF-IDF
of single terms and logistic regression, with scikit-learn's defaults.
"""

import argparse
import gzip
import re
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import govde


def read_reviews(data: Path) -> tuple[list[str], list[bool]]:
    with gzip.open(data / "text/shop-reviews.tsv.gz", "rt", encoding="utf-8-sig") as lines:
        rows = [line.rstrip("\n").partition("\t") for line in lines]
    rows = [row for row in rows if row[0] in ("Olumlu", "Olumsuz")]
    return [text for _, _, text in rows], [label == "Olumlu" for label, _, _ in rows]


def raw_words(text: str) -> list[str]:
    """Returns the words in Turkish lower case, which str.lower alone gets wrong."""
    return re.findall(r"\w+", text.replace("I", "ı").replace("İ", "i").lower())


def main() -> None:
    parser = argparse.ArgumentParser(description="Classify shop reviews by words and by lemmas.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--repeat", type=int, default=3)
    args = parser.parse_args()

    texts, labels = read_reviews(args.data)
    rows = {"raw words": list(map(raw_words, texts))}
    for name, stopwords, keep_negation in [
        ("lemmas", False, False),
        ("lemmas, keep_negation", False, True),
        ("lemmas, stopwords", True, False),
        ("lemmas, stopwords, keep_negation", True, True),
    ]:
        with govde.Lemmatizer(stopwords=stopwords, keep_negation=keep_negation) as lemmatizer:
            rows[name] = lemmatizer.lemmatize_many(texts)

    folds = RepeatedStratifiedKFold(n_splits=args.folds, n_repeats=args.repeat, random_state=0)
    model = make_pipeline(TfidfVectorizer(analyzer=list), LogisticRegression(max_iter=1000))
    print("terms\treviews\taccuracy %\tdeviation of folds")
    for name, terms in rows.items():
        scores = 100 * cross_val_score(model, terms, labels, cv=folds)
        print(f"{name}\t{len(terms)}\t{scores.mean():.2f}\t{scores.std():.2f}", flush=True)


if __name__ == "__main__":
    main()
