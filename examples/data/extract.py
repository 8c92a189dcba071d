"""Writes the embedded sample: the first images of each part of MNIST, as gzipped IDX files.

Usage: python3 extract.py MNIST_FOLDER
"""

import gzip
import sys
from pathlib import Path

COUNTS = {"train": 10_000, "t10k": 2_000}
# The bytes in each kind of file's header, and in one of its items.
LAYOUTS = {"images-idx3": (16, 28 * 28), "labels-idx1": (8, 1)}


def main() -> None:
    for part, count in COUNTS.items():
        for kind, (header, item) in LAYOUTS.items():
            name = f"{part}-{kind}-ubyte.gz"
            whole = gzip.decompress((Path(sys.argv[1]) / name).read_bytes())
            sample = whole[:4] + count.to_bytes(4, "big") + whole[8 : header + count * item]
            Path(__file__).with_name(name).write_bytes(gzip.compress(sample, mtime=0))


if __name__ == "__main__":
    main()
