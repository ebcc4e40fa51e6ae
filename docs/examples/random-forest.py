"""A random forest on TF-IDF, as an external model of text.

external:
  forest: { reads: text, command: [python, random-forest.py] }
"""

import csv
import os
import sys

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


train_path, test_path, output_path = sys.argv[-3:]
train = read(train_path)
test = read(test_path)

model = make_pipeline(
    TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), min_df=2),
    RandomForestClassifier(
        min_samples_leaf=2,
        class_weight="balanced",
        random_state=int(os.environ["NOISEGRID_SEED"]) % 2**32,
    ),
)
model.fit([row["text"] for row in train], [row["label"] for row in train])
probabilities = model.predict_proba([row["text"] for row in test])

with open(output_path, "w", newline="", encoding="utf-8") as file:
    writer = csv.writer(file)
    writer.writerow(["id", *model.classes_])
    writer.writerows([row["id"], *shares] for row, shares in zip(test, probabilities))
