"""Times the inference of a model file through each interface: Rust in both modes, C, and the whole command.

    cargo build --release --workspace
    python benchmarks/interfaces.py MODEL.nnp BATCH...

The model has one input. It needs numpy and safetensors.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from ctypes import byref, c_bool, c_size_t, c_void_p, string_at
from pathlib import Path

import numpy
from safetensors.numpy import save_file

ROOT = Path(__file__).resolve().parent.parent
BINARIES = ROOT / "target/release"


def median_ms(work: Callable[[], object]) -> float:
    """Over about a second, after a run that is not counted."""
    work()
    runs = max(5, int(1 / timeit.timeit(work, number=1)))
    return statistics.median(timeit.repeat(work, number=1, repeat=runs)) * 1e3


def times(path: Path, batch: int, folder: Path) -> dict[str, float]:
    os.environ["NBLA_LIBRARY"] = str(BINARIES / "libnbla.so")
    sys.path.append(str(ROOT / "nbla-capi/examples"))
    from exchange import Array, invoke, library, make

    model = make("nbla_model_load", bytes(path))
    [port] = json.loads(string_at(make("nbla_model_describe", model)))["inputs"]
    x, file = numpy.random.default_rng(0).random([batch, *port["shape"][1:]], "f4"), folder / "x.safetensors"
    save_file({port["name"]: x}, file)
    array = Array.from_dlpack(x)
    variable, output = make("nbla_variable_new", array.handle, c_bool(False)), c_void_p()

    def from_c() -> None:
        invoke("nbla_model_call", model, byref(variable), c_size_t(1), c_bool(False), byref(output), c_size_t(1))
        library.nbla_variable_free(output)

    command: list[str | Path] = [BINARIES / "nbla", "infer", path, "--input", file, "--output", folder / "y.npz"]
    return {
        **json.loads(subprocess.check_output([BINARIES / "bench_model", path, file])),
        "C": median_ms(from_c),
        "command": median_ms(lambda: subprocess.run(command, check=True)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("batches", type=int, nargs="+")
    options = parser.parse_args()
    for batch in options.batches:
        with tempfile.TemporaryDirectory() as folder:
            found = times(options.model, batch, Path(folder))
        print(f"batch {batch}:", ", ".join(f"{name} {ms:.3g} ms" for name, ms in found.items()))


if __name__ == "__main__":
    main()
