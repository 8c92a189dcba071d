"""DLPack against real NumPy and, where it is installed, PyTorch. `examples` must be on the path."""

# mypy: allow-untyped-defs, no-check-untyped-defs

import ctypes
import importlib.util
import itertools
import json
import re
import threading
import unittest
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path

import numpy as np
from exchange import VERSIONED, Array, call, capsule_name, capsule_pointer, invoke, library, make

Deleter = ctypes.CFUNCTYPE(None, c_void_p)
# A deleter may run after its test has dropped everything else.
DELETERS: list[object] = []
FORMS = [(1, 0), None]
DTYPES = ["float16", "float32", "float64", "bool"] + [f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)]


class Counted:
    """Stands for a producer, exports in one form, and counts the calls of the deleter."""

    def __init__(self, source, form):
        self.source, self.form, self.calls = source, form, []

    def __dlpack_device__(self):
        return self.source.__dlpack_device__()

    def __dlpack__(self, **_):
        capsule = self.source.__dlpack__(max_version=self.form)
        name = capsule_name(capsule)
        assert (name == VERSIONED) == bool(self.form)
        slot = c_void_p.from_address(capsule_pointer(capsule, name) + (16 if self.form else 56))
        original, calls = Deleter(slot.value), self.calls
        DELETERS.append(Deleter(lambda tensor: (calls.append(threading.get_ident()), original(tensor))))
        slot.value = ctypes.cast(DELETERS[-1], c_void_p).value
        self.source = None
        return capsule


def layouts(dtype):
    whole = (np.arange(24) % 7).astype(dtype).reshape(2, 3, 4)
    return {
        "row-major": whole,
        "transposed": whole.transpose(2, 0, 1),
        "reversed": whole[::-1, :, ::-2],
        "broadcast": np.lib.stride_tricks.as_strided(whole[1, 2], (5, 4), (0, whole.itemsize)),
        "with gaps": whole[:, 1:, 1],
        "empty": whole[:, :0],
        "0-d": whole[1, 2, 3, ...],
    }


def misaligned():
    array = np.zeros(97, np.uint8)[1:].view(np.float32).reshape(4, 6)
    array[...] = np.arange(24).reshape(4, 6)
    assert not array.flags.aligned
    return array


def elements(array, like):
    """What nbla itself reads there, as opposed to what it would hand back."""
    dtype = ctypes.c_int32()
    invoke("nbla_array_dtype", array.handle, byref(dtype))
    data = ctypes.string_at(make("nbla_array_data", array.handle, dtype), like.nbytes)
    return np.frombuffer(data, like.dtype).reshape(like.shape)


class Case(unittest.TestCase):
    def tearDown(self):
        live = c_size_t()
        invoke("nbla_live_handles", byref(live))
        self.assertEqual(live.value, 0)

    def round_trip(self, source, form, consume, inspect):
        """Sends `source` to nbla and back. `inspect` gives a peer's array as its address and a NumPy copy."""
        address, expected = inspect(source)
        inward = Counted(source, form)
        array = Array.from_dlpack(inward)
        outward = Counted(array, form)
        back = consume(outward)
        np.testing.assert_array_equal(inspect(back)[1], expected, strict=True)
        np.testing.assert_array_equal(elements(array, expected), expected)
        del array
        is_shared = expected.size > 0 and address % expected.itemsize == 0
        self.assertEqual(expected.size > 0 and inspect(back)[0] == address, is_shared)
        self.assertEqual((len(inward.calls), len(outward.calls)), (0 if is_shared else 1, 0))
        del back
        self.assertEqual((len(inward.calls), len(outward.calls)), (1, 1))


class NumPy(Case):
    @staticmethod
    def inspect(array):
        return array.ctypes.data, array.copy()

    def test_every_dtype_and_layout_returns_at_its_address(self):
        for dtype, form in itertools.product(DTYPES, FORMS):
            for layout, source in layouts(dtype).items():
                with self.subTest(dtype=dtype, form=form, layout=layout):
                    self.round_trip(source, form, np.from_dlpack, self.inspect)

    def test_misaligned_arrays_are_copied(self):
        for source, form in itertools.product([misaligned(), misaligned()[::-1, 1::2].T], FORMS):
            self.round_trip(source, form, np.from_dlpack, self.inspect)

    def test_functions_read_every_layout(self):
        for layout, source in {**layouts("float32"), "misaligned": misaligned()}.items():
            with self.subTest(layout=layout):
                before = source.copy()
                result = np.from_dlpack(call("tanh", Array.from_dlpack(source)))
                np.testing.assert_allclose(result, np.tanh(before), rtol=1e-6, strict=True)
                np.testing.assert_array_equal(source, before)

    def test_a_result_is_read_only_and_outlives_its_handle(self):
        result = np.from_dlpack(call("add_scalar", Array.from_dlpack(np.zeros(1000)), val=1))
        call("add_scalar", Array.from_dlpack(np.zeros(1000)), val=2)
        self.assertFalse(result.flags.writeable)
        np.testing.assert_array_equal(result, np.ones(1000))

    def test_a_copy_lets_the_producer_write(self):
        source = np.arange(4.0)
        inward = Counted(source, FORMS[0])
        array = Array.from_dlpack(inward, copy=True)
        source[:] = 0
        self.assertEqual((np.from_dlpack(array).tolist(), len(inward.calls)), ([0, 1, 2, 3], 1))

    def test_another_thread_may_release_an_import(self):
        inward = Counted(np.arange(4.0), FORMS[0])
        thread = threading.Thread(target=[Array.from_dlpack(inward)].clear)
        thread.start()
        thread.join()
        self.assertEqual(inward.calls, [thread.ident])

    def test_an_unknown_dtype_is_refused_and_deleted(self):
        inward = Counted(np.zeros(3, np.complex64), FORMS[0])
        self.assertRaisesRegex(RuntimeError, "no dtype matches", Array.from_dlpack, inward)
        self.assertEqual(len(inward.calls), 1)


@unittest.skipUnless(importlib.util.find_spec("torch"), "PyTorch is not installed")
class PyTorch(Case):
    @classmethod
    def setUpClass(cls):
        cls.torch = importlib.import_module("torch")

    def inspect(self, tensor):
        bits = tensor.view(self.torch.int16) if tensor.dtype == self.torch.bfloat16 else tensor
        return tensor.data_ptr(), bits.numpy().copy()

    def layouts(self, dtype):
        whole = (self.torch.arange(24) % 7).to(getattr(self.torch, dtype)).reshape(2, 3, 4)
        return [whole, whole.permute(2, 0, 1), whole[1, 2].expand(5, 4), whole[:, 1:, 1], whole[:, :0], whole[1, 2, 3]]

    def test_every_dtype_and_layout_returns_at_its_address(self):
        for dtype, form in itertools.product([*DTYPES, "bfloat16"], FORMS):
            for source in self.layouts(dtype):
                with self.subTest(dtype=dtype, form=form, shape=source.shape):
                    self.round_trip(source, form, self.torch.from_dlpack, self.inspect)

    def test_misaligned_tensors_are_copied(self):
        for form in FORMS:
            self.round_trip(self.torch.from_dlpack(misaligned()), form, self.torch.from_dlpack, self.inspect)

    def test_a_reversed_array_arrives_once_it_is_contiguous(self):
        source = layouts("float32")["reversed"]
        array = Array.from_dlpack(source)
        tensor = self.torch.from_dlpack(Array(make("nbla_array_contiguous", array.handle)))
        self.assertEqual(tensor.tolist(), source.tolist())

    def test_a_convolution_agrees(self):
        x, weight = self.torch.randn(2, 3, 8, 8, generator=self.torch.manual_seed(0)), self.torch.randn(4, 3, 3, 3)
        y = self.torch.from_dlpack(call("convolution", Array.from_dlpack(x), Array.from_dlpack(weight)))
        self.torch.testing.assert_close(y, self.torch.nn.functional.conv2d(x, weight))


class Interface(Case):
    def test_every_function_survives_null_pointers(self):
        record = (Path(__file__).parent.parent / "abi.txt").read_text()
        functions = re.findall(r"nbla_status (\w+)\((.*\*.*)\)", record)
        self.assertGreater(len(functions), 60)
        for name, parameters in functions:
            zeros = [ctypes.c_double() if kind == "double" else c_void_p() for kind in parameters.split(", ")]
            status = getattr(library, name)(*zeros)
            # A list of nothing may be null.
            if name.endswith("_free") or name == "nbla_forward":
                self.assertEqual(status, 0, name)
            else:
                self.assertEqual(status, 1, name)
                self.assertRegex(library.nbla_last_error().decode(), rf"^{name}: `\w+` is null$")

    def test_a_description_is_json(self):
        text = make("nbla_function_describe", b"affine")
        description = json.loads(ctypes.string_at(text))
        invoke("nbla_string_free", text)
        self.assertEqual(description["inputs"][2], {"name": "bias", "arity": "optional"})
        expected = {"name": "base_axis", "type": "isize", "required": False, "default": 1}
        self.assertEqual(description["arguments"], [expected])


if __name__ == "__main__":
    unittest.main()
