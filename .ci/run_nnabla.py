"""Runs under NNabla's own Python: `run_nnabla.py FOLDER`.

Each NAME.nnp there must give the `y` of each NAME.*.npz from its `x`, and NAME.protobuf must load as parameters.
"""

import sys
from pathlib import Path

import nnabla
import numpy
from nnabla.utils.nnp_graph import NnpLoader


def difference(model: Path, case: Path) -> float:
    arrays = numpy.load(case)
    loader = NnpLoader(str(model))
    network = loader.get_network(loader.get_network_names()[0], batch_size=len(arrays["x"]))
    network.inputs["x"].d = arrays["x"]
    y = network.outputs["y"]
    y.forward()
    assert y.shape == arrays["y"].shape, f"{case.name}: the shape is {y.shape}"
    return float(numpy.abs(y.d - arrays["y"]).max())


def main() -> None:
    folder = Path(sys.argv[1])
    for model in sorted(folder.glob("*.nnp")):
        worst = float(numpy.max([difference(model, case) for case in folder.glob(f"{model.stem}.*.npz")]))
        print(f"NNabla, {model.stem}: {worst:.1e}", flush=True)
        assert worst <= 1e-4
    for path in folder.glob("*.protobuf"):
        nnabla.clear_parameters()
        nnabla.load_parameters(str(path))
        loaded, expected = nnabla.get_parameters(grad_only=False), numpy.load(path.with_suffix(".npz"))
        assert sorted(loaded) == sorted(expected)
        assert all(numpy.array_equal(loaded[name].d, expected[name]) for name in loaded)


if __name__ == "__main__":
    main()
