"""emosql beside its peers, and every interface on its own: python -m benchmarks.speed --help"""

import argparse
import logging
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

import emosql
from benchmarks.corpora import CORPORA, write_feature_inputs
from benchmarks.timing import EMOSQL, Job, heading, in_turn, milliseconds, row, run

PEERS = {
    "english": ["regex"],
    "chinese": ["jieba", "rjieba"],
    "korean": ["kiwi"],
    "segmented": ["spaces"],
}
HEADLINE = "Volunteers rescue puppy after the senator's scandal"


@dataclass(frozen=True)
class Bench:
    folder: Path
    repeats: int

    def csv(self, name: str, part: str, documents: int | None = None) -> Path:
        return CORPORA[name].csv(part, self.folder, documents)

    def load(self, name: str, *flags: object) -> Job:
        corpus, database = CORPORA[name], self.folder / f"{name}.duckdb"
        tokenizer = "whitespace" if corpus.language == "segmented" else "auto"
        columns = ["--id", "id", "--emotions", ",".join(corpus.emotions())]
        command = [EMOSQL, "load", self.csv(name, "train"), *columns, "--tokenizer", tokenizer]
        return Job([*command, "--db", database, *flags], lambda: database.unlink(missing_ok=True))

    def loaded(self, name: str) -> Path:
        if not (database := self.folder / f"{name}.duckdb").exists():
            run(self.load(name))
        return database

    def command(self, name: str, *arguments: object) -> Job:
        return Job([EMOSQL, *arguments, "--db", self.loaded(name)])

    def on_copy(self, name: str, *arguments: object) -> Job:
        original, copy = self.loaded(name), self.folder / "copy.duckdb"
        return Job([EMOSQL, *arguments, "--db", copy], lambda: shutil.copy(original, copy))

    def predict(self, name: str, *flags: object) -> Job:
        output = self.folder / "scores.csv"
        return self.command(name, "predict", self.csv(name, "test"), "-o", output, *flags)

    def peer(self, job: str, name: str, tokenizer: str) -> Job:
        source = self.csv(name, "test" if job == "predict" else "train")
        model = self.folder / f"{name}.{tokenizer}.{'bin' if job == 'fasttext' else 'pickle'}"
        emotions = ",".join(CORPORA[name].emotions())
        output = [self.folder / "peer.csv"] * (job == "predict")
        return Job(
            [
                sys.executable,
                "-m",
                "benchmarks.peers",
                job,
                tokenizer,
                source,
                model,
                emotions,
                *output,
            ]
        )


def peers(bench: Bench) -> None:
    heading("Work", "emosql", "Peer", "Its time", "Ratio")
    for name, corpus in CORPORA.items():
        if name == "english-huge":
            continue
        for job in ("load", "predict"):
            rivals = {
                f"{each} + scikit-learn": bench.peer(job, name, each)
                for each in PEERS[corpus.language]
            }
            if (name, job) == ("english", "load"):
                rivals["fastText"] = bench.peer("fasttext", name, "regex")
            ours = bench.load(name) if job == "load" else bench.predict(name)
            own, *others = in_turn([ours, *rivals.values()], bench.repeats)
            for rival, other in zip(rivals, others, strict=True):
                row(f"{job} {name}", own, rival, other, f"{other.seconds / own.seconds:.1f}")


def growth(bench: Bench) -> None:
    heading("Work", "Time", "Beside", "Its time", "Ratio")
    more = bench.csv("english", "more", 5_000)
    bare = Job([sys.executable, "-c", "import duckdb"])
    for label, job, other_label, other, repeats in [
        (
            "add 1% to english",
            bench.on_copy("english", "load", more),
            "the full load",
            bench.load("english"),
            1,
        ),
        ("load english", bench.load("english"), "a tenth of it", bench.load("english-tenth"), 1),
        ("--help", Job([EMOSQL, "--help"]), "import duckdb", bare, 5),
        ("explain", bench.command("english", "explain", HEADLINE), "import duckdb", bare, 5),
        ("words", bench.command("english", "words"), "import duckdb", bare, 5),
    ]:
        own, beside = in_turn([job, other], repeats * bench.repeats)
        row(label, own, other_label, beside, f"{own.seconds / beside.seconds:.2f}")


def features(bench: Bench) -> None:
    heading("Work", "Time", "Beside", "Its time", "Ratio", "Difference")
    pages, headlines, vectors = (
        bench.folder / name for name in ("pages.csv", "headlines.csv", "words.vec")
    )
    if not vectors.exists():
        write_feature_inputs(pages, headlines, vectors)

    def load(file: Path, *flags: object, database: Path = bench.folder / "feature.duckdb") -> Job:
        emotions = CORPORA["english"].emotions()
        command = [EMOSQL, "load", file, "--id", "id", "--emotions", ",".join(emotions), *flags]
        return Job([*command, "--db", database], lambda: database.unlink(missing_ok=True))

    posts, started = bench.csv("english", "train"), bench.folder / "started.duckdb"
    english = ("--lexicon", "english")
    predict = bench.predict("english")
    explain = bench.command("english", "explain", HEADLINE)
    for label, job, other_label, other in [
        ("`--lexicon english`, 1,000 posts", load(headlines, *english), "without", load(headlines)),
        ("the same, 500,000", load(posts, *english, database=started), "without", load(posts)),
        ("`predict` after that", Job([*predict.command[:-1], started]), "without", predict),
        ("100,000 vectors of 300", load(headlines, "--lexicon", vectors), "without", load(headlines)),
        ("`--audience`, 118 pages", load(pages, "--audience", "page"), "without", load(pages)),
        ("the same, 10,000 audiences", load(pages, "--audience", "many"), "without", load(pages)),
        ("`predict --ranges`", bench.predict("english", "--ranges"), "without", predict),
        ("`explain --similar 5`", bench.command("english", "explain", HEADLINE, "--similar", 5), "without", explain),
        ("Korean `explain`", bench.command("korean", "explain", "경찰이 범인을 잡았다"), "English", explain),
    ]:  # fmt: skip
        own, beside = in_turn([job, other], bench.repeats)
        ratio, more = own.seconds / beside.seconds, own.seconds - beside.seconds
        row(label, own, other_label, beside, f"{ratio:.2f}", f"{more:+.2f} s")


def commands(bench: Bench) -> None:
    heading("Command", "english-small", "english")
    out = bench.folder / "out"
    for writes, template in [
        (False, "info"),
        (False, "words puppy"),
        (False, "words --by page"),
        (False, "trend"),
        (False, "trend --stories 3"),
        (False, "trend --match trump --plot {out}.png"),
        (False, "evaluate {test}"),
        (False, "evaluate"),
        (False, "evaluate --since 2016-03-01 --every week"),
        (False, "evaluate --sweep"),
        (False, "report -o {out}.html"),
        (False, "export -o {out}.parquet"),
        (False, "export --to postgres -o {out}.sql"),
        (False, "publish {out}.duckdb"),
        (False, "publish {out}.duckdb --superset {out}.zip"),
        (False, "publish --parquet {out}"),
        (True, "predict {test} --save test --format csv"),
        (True, "remove --where page='huffingtonpost'"),
        (True, "build --pairs"),
    ]:
        timings = []
        for name in ("english-small", "english"):
            arguments = [
                part.format(out=out, test=bench.csv(name, "test")) for part in template.split()
            ]
            timings.append(run((bench.on_copy if writes else bench.command)(name, *arguments)))
        row("`" + template.format(out="FILE", test="FILE") + "`", *timings)


def calls(bench: Bench) -> None:
    heading("Call, in an open connection", "english-small", "english")
    results: dict[str, list[str]] = {}
    for name in ("english-small", "english"):
        posts = pd.read_csv(bench.csv(name, "test"))[["id", "text"]]
        with emosql.connect(bench.loaded(name), read_only=True) as database:
            for label, elapsed in _calls(database, posts).items():
                results.setdefault(label, []).append(f"{elapsed:,.0f} ms")
    for label, cells in results.items():
        row(f"`{label}`", *cells)


def _calls(database: "emosql.Database[pd.DataFrame]", posts: pd.DataFrame) -> dict[str, float]:
    connection = database.connection
    connection.register("frame", posts)
    # No two texts are the same, or DuckDB would call a macro once for both.
    connection.execute(
        "create temp table posts as select id, concat(text, ' ', row_number() over () % 1000) as text from frame"
    )
    connection.execute("create temp table few as from posts limit 1000")
    statements = {
        "select count(distinct word) from dictionary": 15,
        "from predict('Volunteers rescue puppy')": 15,
        "from predict_words(['rescue', 'puppy'])": 15,
        "from explain_prediction('Volunteers rescue puppy')": 15,
        "from predict_range('Volunteers rescue puppy')": 15,
        "select tokenize('Volunteers rescue puppy')": 15,
        "from similar_documents('Volunteers rescue puppy', 5)": 5,
        "from top_words('angry', 20)": 15,
        "from telling_words where rank <= 20": 15,
        "select emotion, avg(share) from emotion_shares group by 1": 5,
        "from (from posts limit 1000), lateral predict(text)": 3,
        "select max(angry) from predict_table('few')": 5,
        "select max(reactions(text).angry) from few": 5,
        "select max(angry) from predict_table('posts')": 1,
        "select max(reactions(text).angry) from posts": 1,
    }
    return {
        sql: milliseconds(lambda sql=sql: connection.execute(sql).fetchall(), repeats)  # type: ignore[misc]
        for sql, repeats in statements.items()
    } | {
        "db.explain(text)": milliseconds(lambda: database.explain(HEADLINE), 15),
        "db.predict(one_row)": milliseconds(lambda: database.predict(posts.head(1)), 15),
        "db.predict(posts)": milliseconds(lambda: database.predict(posts), 3),
    }


def huge(bench: Bench) -> None:
    heading("5 million posts", "Time", "500,000", "Ratio")
    for verb, job in (("load", bench.load), ("predict", bench.predict)):
        own, tenth = in_turn([job("english-huge"), job("english")], bench.repeats)
        row(verb, own, tenth, f"{own.seconds / tenth.seconds:.1f}")


PARTS = {part.__name__: part for part in (peers, growth, features, commands, calls, huge)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--folder", type=Path, help="keeps the generated inputs, some 8 GB, for reuse"
    )
    options = parser.parse_args()
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.only:
            PARTS[part](Bench(options.folder or Path(scratch), options.repeats))


if __name__ == "__main__":
    main()
