"""Runs knowledge-storm once: driver.py BASE_URL PASSAGES.json TOPIC OUTPUT_FOLDER. Prints the seconds that it took."""

import json
import re
import sqlite3
import sys
import threading
import time
from pathlib import Path

import dspy
from knowledge_storm import STORMWikiLMConfigs, STORMWikiRunner, STORMWikiRunnerArguments
from knowledge_storm.lm import LitellmModel
from knowledge_storm.storm_wiki.modules import storm_dataclass
from sentence_transformers import SentenceTransformer


class Handbook(dspy.Retrieve):
    """BM25 in memory, so that search costs the reference next to nothing."""

    def __init__(self, passages: list[dict[str, str]]) -> None:
        super().__init__(k=3)
        self.lock = threading.Lock()
        self.index = sqlite3.connect(":memory:", check_same_thread=False)
        self.index.execute("create virtual table passages using fts5(title, text, tokenize=porter)")
        self.index.executemany("insert into passages values (:title, :text)", passages)

    def forward(self, query_or_queries: list[str], exclude_urls: list[str]) -> list[dict]:
        terms = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", " ".join(query_or_queries)))
        with self.lock:
            rows = self.index.execute("select rowid, * from passages(?) order by rank limit ?", (terms, self.k)).fetchall()
        return [{"url": f"passage-{row}", "title": title, "description": "", "snippets": [text]} for row, title, text in rows]


def main(base_url: str, passages: str, topic: str, output: str) -> None:
    # It would load an encoder in mid-run. It gets the one that Stormdesk uses, loaded beforehand as Stormdesk's is.
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    encoder.encode("warming up")
    storm_dataclass.SentenceTransformer = lambda _name: encoder

    models = STORMWikiLMConfigs()
    for role in ("conv_simulator", "question_asker", "outline_gen", "article_gen", "article_polish"):
        model = LitellmModel("openai/fake-fast", "fake-key", api_base=base_url, max_tokens=1000, cache=False)
        getattr(models, f"set_{role}_lm")(model)
    model("warming up")
    runner = STORMWikiRunner(STORMWikiRunnerArguments(output), models, Handbook(json.loads(Path(passages).read_text())))

    started = time.perf_counter()
    runner.run(topic=topic)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
