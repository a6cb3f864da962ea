"""trials.py BENCHTOP [PART...]: scores `run` and `bisect` beside their peers, while every core is kept busy.

The parts are unchanged, slower and bisect. benchtop-benchmarks(7) has the method and the figures.
"""

import csv
import json
import math
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Callable

COMPARISONS, BISECTIONS = 20, 10
HYPERFINE_RUNS, GIT_BISECT_RUNS = 30, 10
SUITE = ["./bench", "--benchmark_format=json"]
SLOWED_TEST = SUITE + ["--benchmark_filter=Checksum"]

Outcomes = dict[str, str]  # by tool


def output_of(command: list[str], folder: Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def make_project(folder: Path, culprit: int) -> Path:
    output_of(["sh", str(Path(__file__).resolve().with_name("project.sh")), "project", str(culprit)], folder)
    return folder / "project"


def build_copy(project: Path, number: int, name: str) -> Path:
    output_of(["git", "clone", "-q", "-b", f"c{number}", "project", name], project.parent)
    output_of(["make"], project.parent / name)
    return project.parent / name


def benchtop_rows(arguments: list[str], project: Path) -> tuple[int, list[dict[str, str]]]:
    command = [os.path.abspath(sys.argv[1]), *arguments, "--build", "make", "--format", "csv", "--", *SUITE]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    return done.returncode, list(csv.DictReader(done.stdout.splitlines()))


def u_test_finds_slower(old: list[float], new: list[float]) -> bool:
    """Mann-Whitney, two-sided at 5% by the normal approximation, with the medians at least 2% apart."""
    u = sum((b > a) + (b == a) / 2 for a in old for b in new)
    products = len(old) * len(new)
    z = (u - products / 2) / math.sqrt(products * (len(old) + len(new) + 1) / 12)
    return z > 1.96 and statistics.median(new) >= 1.02 * statistics.median(old)


def compare(project: Path, old: int, new: int) -> Outcomes:
    status, rows = benchtop_rows(["run", f"c{old}..c{new}", "--fail-on", "regressed,failed"], project)
    regressed = {row["test"].split("/")[0] for row in rows if row["verdict"] == "regressed"}
    copies = [build_copy(project, old, "old"), build_copy(project, new, "new")]
    commands = [" ".join([f"{copy.name}/bench", *SLOWED_TEST[1:]]) for copy in copies]
    output_of(["hyperfine", "-N", "-w1", f"-r{HYPERFINE_RUNS}", "--export-json=times", *commands], project.parent)
    times = [result["times"] for result in json.loads((project.parent / "times").read_text())["results"]]
    return {
        "benchtop run": ("passed", f"failed on {', '.join(sorted(regressed))}", "undecided")[status],
        "hyperfine and a U test": "failed" if u_test_finds_slower(*times) else "passed",
    }


def median_time(folder: Path, metric: str) -> float:
    output_of(["make"], folder)
    results = [json.loads(output_of(SLOWED_TEST, folder)) for _ in range(GIT_BISECT_RUNS)]
    return statistics.median(result["benchmarks"][0][metric] for result in results)


def git_bisect(project: Path, metric: str) -> str:
    """The commit that `git bisect run` names, with a threshold midway between the ends."""
    ends = []
    for tag in ("c1", "c30"):
        output_of(["git", "checkout", "-q", tag], project)
        ends.append(median_time(project, metric))
    output_of(["git", "bisect", "start", "c30", "c1"], project)
    judge = [sys.executable, str(Path(__file__).resolve()), "--judge", metric, str(statistics.mean(ends))]
    output_of(["git", "bisect", "run", *judge], project)
    named = output_of(["git", "rev-parse", "refs/bisect/bad"], project).strip()
    output_of(["git", "bisect", "reset"], project)
    return named


def bisect_trial(folder: Path, trial: int) -> Outcomes:
    number = 2 + 3 * trial
    project = make_project(folder, number)
    culprit = output_of(["git", "rev-parse", f"c{number}"], project).strip()
    _, rows = benchtop_rows(["bisect", "c1..c30"], project)
    named = {
        "benchtop bisect": [row["commit"] for row in rows if row["outcome"] == "culprit"],
        "git bisect run, wall time": [git_bisect(project, "real_time")],
        "git bisect run, CPU time": [git_bisect(project, "cpu_time")],
    }
    return {tool: "right" if commits == [culprit] else "wrong" if commits else "nobody" for tool, commits in named.items()}


def unchanged_trial(folder: Path, trial: int) -> Outcomes:
    return compare(make_project(folder, 30), trial + 1, trial + 9)


def slower_trial(folder: Path, trial: int) -> Outcomes:
    return compare(make_project(folder, trial + 5), trial + 1, trial + 9)


PARTS: dict[str, tuple[Callable[[Path, int], Outcomes], int]] = {
    "unchanged": (unchanged_trial, COMPARISONS),
    "slower": (slower_trial, COMPARISONS),
    "bisect": (bisect_trial, BISECTIONS),
}


def score(part: str) -> None:
    run_trial, count = PARTS[part]
    totals: Counter[tuple[str, str]] = Counter()
    for trial in range(count):
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CACHE_HOME"] = folder
            outcomes = run_trial(Path(folder), trial)
        totals.update(outcomes.items())
        seconds, load = time.monotonic() - start, os.getloadavg()[0]
        print(f"{part} {trial + 1}: {outcomes}, {seconds:.0f} s at load {load:.1f}", file=sys.stderr, flush=True)
    for (tool, outcome), times in sorted(totals.items()):
        print(f"{part}: {tool}: {outcome} in {times} of {count}", flush=True)


def main() -> None:
    if sys.argv[1] == "--judge":
        sys.exit(median_time(Path.cwd(), sys.argv[2]) > float(sys.argv[3]))
    # Each worker sorts two million numbers over and over, and so competes for caches and memory too.
    work = "while :; do seq 2000000 | sort -r --parallel=1 -S 200M >/dev/null; done"
    workers = [subprocess.Popen(["sh", "-c", work], start_new_session=True) for _ in range(os.cpu_count() or 1)]
    try:
        for part in sys.argv[2:] or PARTS:
            score(part)
    finally:
        for worker in workers:
            os.killpg(worker.pid, signal.SIGTERM)


if __name__ == "__main__":
    main()
