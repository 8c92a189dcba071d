#!/usr/bin/env python3
"""Checks of the trainers that need other programs, the full data, or more time than `cargo test` should take.

    .ci/trainers.py [--binaries FOLDER] [--mnist FOLDER] [--trainer NAME]... CHECK...

The trainers must be built already. The check `tensorboard` needs the Python package of that name.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TRAINERS = ["lenet", "resnet", "vae", "siamese", "vat", "dcgan"]
# For each metric, the least and the greatest value that passes.
Bounds = dict[str, tuple[float, float]]
EMBEDDED: dict[str, Bounds] = {
    "lenet": {"test_error": (0, 0.03)},
    "resnet": {"test_error": (0, 0.03)},
    "vae": {"test_negative_elbo": (0, 105)},
    "siamese": {"test_knn_error": (0, 0.06)},
    "vat": {"test_error": (0, 0.10)},
    "dcgan": {"classes_covered": (8, 10), "confident_fraction": (0.5, 1)},
}
BRIEF: dict[str, tuple[int, Bounds]] = {
    "lenet": (200, {"test_error": (0, 0.08)}),
    "resnet": (100, {"test_error": (0, 0.25)}),
    "vae": (300, {"test_negative_elbo": (0, 170)}),
    "siamese": (500, {"test_knn_error": (0, 0.30)}),
    "vat": (100, {"test_error": (0, 0.30)}),
    "dcgan": (150, {"classes_covered": (5, 10), "confident_fraction": (0.15, 1)}),
}
FULL: dict[str, tuple[int, list[int], Bounds]] = {
    "lenet": (10_000, [0, 1, 2], {"test_error": (0, 0.008)}),
    "resnet": (5_000, [0], {"test_error": (0, 0.0055)}),
    "vae": (20_000, [0, 1, 2], {"test_negative_elbo": (0, 81)}),
    "siamese": (5_000, [0, 1, 2], {"test_knn_error": (0, 0.03)}),
    "vat": (10_000, [0, 1, 2], {"test_error": (0, 0.014)}),
    "dcgan": (3_000, [0, 1, 2], {"classes_covered": (10, 10), "confident_fraction": (0.7, 1)}),
}


@dataclass(frozen=True)
class Bench:
    """Runs trainers in a scratch folder."""

    binaries: Path
    mnist: Path
    trainers: list[str]
    folder: Path

    def start(self, trainer: str, *options: object) -> subprocess.Popen[str]:
        command = [str(self.binaries / f"train_{trainer}"), *map(str, options)]
        return subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)

    def run(self, trainer: str, *options: object) -> Path:
        """Runs a trainer to its end, and returns its folder."""
        out = Path(tempfile.mkdtemp(dir=self.folder))
        finish(self.start(trainer, "--out", out, *options))
        return out

    def briefly(self, trainer: str) -> list[object]:
        """Options that spare a short run most of its evaluation."""
        judge = ["--judge", self.run("lenet", "--steps", 1) / "parameters.safetensors"] if trainer == "dcgan" else []
        return ["--hold-out", 100, *judge]


def expect(condition: bool, claim: str) -> None:
    print("ok    " if condition else "FAILED", claim, flush=True)
    if not condition:
        sys.exit(1)


def finish(process: subprocess.Popen[str]) -> None:
    output, _ = process.communicate()
    if process.returncode != 0:
        sys.exit(f"{process.args!r} ended with status {process.returncode}\n{output}")


def metrics(run: Path) -> dict[str, float]:
    return dict(json.loads((run / "summary.json").read_text())["metrics"])


def within(found: dict[str, float], bounds: Bounds) -> bool:
    return all(low <= found[name] <= high for name, (low, high) in bounds.items())


def curves(run: Path) -> dict[str, list[tuple[int, float]]]:
    def points(path: Path) -> list[tuple[int, float]]:
        return [(int(step), float(value)) for step, value in map(str.split, path.read_text().splitlines())]

    return {path.name.removesuffix(".series.txt"): points(path) for path in run.glob("*.series.txt")}


def last_saved(run: Path) -> int:
    checkpoint = run / "checkpoint.safetensors"
    return checkpoint.stat().st_mtime_ns if checkpoint.exists() else 0


def modes(bench: Bench) -> None:
    """At the default batch size, the first ten losses of the two modes agree."""
    for trainer in bench.trainers:
        options = [*bench.briefly(trainer), "--steps", 20, "--stop-at", 10]
        eager, static = (curves(bench.run(trainer, mode, *options)) for mode in ["--dynamic", "--static"])
        gaps = [abs(a - b) for name in eager for (_, a), (_, b) in zip(eager[name], static[name], strict=True)]
        expect(len(gaps) >= 10 and max(gaps) <= 1e-4, f"{trainer}: the modes' losses differ by {max(gaps):g}")


def kills(bench: Bench) -> None:
    """A run that is killed at 20 random moments ends with the bits and the curves of an unbroken one."""
    chance = random.Random(0)
    for trainer in bench.trainers:
        options = [*bench.briefly(trainer), "--steps", 2000 if trainer == "lenet" else 120, "--batch-size", 8]
        unbroken, broken = bench.run(trainer, *options), bench.folder / trainer
        options += ["--out", broken, "--resume"]
        for kill in range(20):
            # With a checkpoint at every step, many of the kills fall within a write.
            process = bench.start(trainer, *options, "--checkpoint-every", 1)
            # The first few fall in the start-up, and the others soon after the run has made some progress.
            before = last_saved(broken)
            while kill >= 3 and last_saved(broken) == before and process.poll() is None:
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.08))
            process.kill()
            process.communicate()
            if process.returncode > 0:
                expect(False, f"{trainer}: resuming after kill {kill}")
        finish(bench.start(trainer, *options))
        parameters = {(run / "parameters.safetensors").read_bytes() for run in [unbroken, broken]}
        step = json.loads((broken / "summary.json").read_text())["resumed_at"]
        same = len(parameters) == 1 and curves(unbroken) == curves(broken) and not list(broken.glob(".partial*"))
        expect(same, f"{trainer}: the same bits and curves after 20 kills, the last after step {step}")


def memory(bench: Bench) -> None:
    """LeNet's resident memory after 10,000 steps is within 5% of that after 500."""
    for mode in ["--dynamic", "--static"]:
        # It prints its loss every 500 steps, and is still there at the last, since it has yet to evaluate.
        process = bench.start("lenet", mode, "--steps", 10_000)
        assert process.stdout is not None
        pages = {}
        for words in map(str.split, process.stdout):
            if words[0] == "step" and words[2] == "loss":
                pages[int(words[1].split("/")[0])] = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
        finish(process)
        early, late = (pages[step] * os.sysconf("SC_PAGE_SIZE") / 2**20 for step in [500, 10_000])
        expect(abs(late / early - 1) <= 0.05, f"lenet {mode}: {early:.1f} MiB, then {late:.1f} MiB")


def tensorboard(bench: Bench) -> None:
    """TensorBoard's own reader finds the series files' values and the pictures, also after a resume."""
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    run = bench.run("dcgan", *bench.briefly("dcgan"), "--steps", 6, "--batch-size", 8, "--stop-at", 3)
    finish(bench.start("dcgan", "--resume", "--out", run))
    events = EventAccumulator(str(run)).Reload()
    read = {tag.replace(" ", "-"): events.Scalars(tag) for tag in events.Tags()["scalars"]}
    pairs = [pair for name, points in curves(run).items() for pair in zip(points, read[name], strict=True)]
    agree = all(step == event.step and abs(value - event.value) <= 1e-5 * value for (step, value), event in pairs)
    expect(agree and len(pairs) >= 12, f"TensorBoard reads {len(pairs)} scalars")
    [image] = events.Images("samples")
    expect(image.encoded_image_string == (run / "samples/000005.png").read_bytes(), "TensorBoard reads the picture")


def install(bench: Bench) -> None:
    """`cargo install --git` of the last commit gives six programs that run from any folder."""
    command = ["cargo", "install", "--quiet", "--locked", "--git", ROOT.as_uri(), "--root", str(bench.folder)]
    subprocess.run([*command, "nbla-examples"], cwd=bench.folder, check=True)
    installed = Bench(bench.folder / "bin", bench.mnist, bench.trainers, bench.folder)
    for trainer in TRAINERS:
        run = installed.run(trainer, *installed.briefly(trainer), "--steps", 2)
        expect((run / "report.html").is_file(), f"the installed train_{trainer} runs")


def embedded(bench: Bench) -> None:
    """With no options each trainer beats its threshold, which an untrained model fails."""
    for trainer in bench.trainers:
        untrained, trained = metrics(bench.run(trainer, "--steps", 0)), metrics(bench.run(trainer))
        expect(not within(untrained, EMBEDDED[trainer]), f"{trainer}, untrained: {untrained}")
        expect(within(trained, EMBEDDED[trainer]), f"{trainer}: {trained}")


def learning(bench: Bench) -> None:
    """In a few seconds each trainer gets well on its way."""
    for trainer in bench.trainers:
        steps, bounds = BRIEF[trainer]
        judge = ["--judge", bench.run("lenet", "--steps", 200) / "parameters.safetensors"] if trainer == "dcgan" else []
        untrained, trained = (metrics(bench.run(trainer, "--steps", count, *judge)) for count in [0, steps])
        expect(within(trained, bounds) and not within(untrained, bounds), f"{trainer}: from {untrained} to {trained}")


def timeouts(bench: Bench) -> None:
    """`timeout` signals a trainer and then its group. Each of 200 such runs leaves a checkpoint that resumes."""
    chance, options = random.Random(0), ["--steps", "1000000", "--checkpoint-every", "1000000"]
    for number in range(200):
        out = bench.folder / f"timeout-{number}"
        command = [str(bench.binaries / "train_lenet"), *options, "--out", str(out)]
        subprocess.run(["timeout", f"{chance.uniform(0.6, 0.8):.3f}", *command], stdout=subprocess.DEVNULL, check=False)
        resumed = bench.start("lenet", "--resume", "--stop-at", 1, "--out", out)
        if "Resuming after step" not in resumed.communicate()[0] or resumed.returncode != 0:
            expect(False, f"run {number} left a checkpoint that resumes")
    expect(number == 199, "200 runs under `timeout` each left a checkpoint that resumes")


def full(bench: Bench) -> None:
    """On all of MNIST each trainer reaches its target."""
    for trainer in bench.trainers:
        steps, seeds, bounds = FULL[trainer]
        runs = [metrics(bench.run(trainer, "--data", bench.mnist, "--steps", steps, "--seed", seed)) for seed in seeds]
        medians = {name: statistics.median(run[name] for run in runs) for name in bounds}
        expect(within(medians, bounds), f"{trainer}: {medians}, from {runs}")


CHECKS: dict[str, Callable[[Bench], None]] = {
    check.__name__: check for check in [modes, learning, kills, timeouts, memory, tensorboard, install, embedded, full]
}


def main() -> None:
    parser = argparse.ArgumentParser(
        usage=__doc__,
        epilog="\n".join(f"{name:12} {check.__doc__}" for name, check in CHECKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("checks", nargs="+", choices=CHECKS, metavar="CHECK")
    parser.add_argument("--binaries", type=Path, default=ROOT / "target/release", help="where the trainers are")
    parser.add_argument("--mnist", type=Path, default=ROOT / "../shared/data/mnist", help="the data for `full`")
    parser.add_argument("--trainer", action="append", choices=TRAINERS, help="check only these")
    options = parser.parse_args()
    for name in options.checks:
        with tempfile.TemporaryDirectory() as folder:
            trainers = options.trainer or TRAINERS
            CHECKS[name](Bench(options.binaries.resolve(), options.mnist.resolve(), trainers, Path(folder)))


if __name__ == "__main__":
    main()
