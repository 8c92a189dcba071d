"""Passes arrays between Python and nbla without copying, through ctypes and DLPack.

NBLA_LIBRARY=target/release/libnbla.so python exchange.py
"""

import ctypes
import json
import os
import weakref
from ctypes import byref, c_bool, c_char_p, c_size_t, c_void_p, py_object
from typing import Any

library = ctypes.CDLL(os.environ["NBLA_LIBRARY"])
library.nbla_last_error.restype = c_char_p

python = ctypes.pythonapi
new_capsule = ctypes.PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(("PyCapsule_New", python))
capsule_name = ctypes.PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", python))
capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", python))
rename_capsule = ctypes.PYFUNCTYPE(ctypes.c_int, py_object, c_char_p)(("PyCapsule_SetName", python))

# A capsule does not copy its name, so these must last.
USED = {b"dltensor_versioned": b"used_dltensor_versioned", b"dltensor": b"used_dltensor"}
VERSIONED, UNVERSIONED = USED
SUFFIX = {VERSIONED: "", UNVERSIONED: "_unversioned"}
CPU = (1, 0)


def invoke(function: str, *arguments: object) -> None:
    if getattr(library, function)(*arguments) != 0:
        raise RuntimeError(library.nbla_last_error().decode())


def make(function: str, *arguments: object) -> c_void_p:
    """Calls a function whose last parameter takes a pointer."""
    result = c_void_p()
    invoke(function, *arguments, byref(result))
    return result


class Array:
    """An nbla array, which `numpy.from_dlpack` and `torch.from_dlpack` accept."""

    def __init__(self, handle: c_void_p) -> None:
        self.handle = handle
        weakref.finalize(self, library.nbla_array_free, handle)

    @staticmethod
    def from_capsule(capsule: object, copy: bool = False) -> "Array":
        name = capsule_name(capsule)
        tensor = c_void_p(capsule_pointer(capsule, name))
        function = "nbla_array_from_dlpack" + SUFFIX[name]
        rename_capsule(capsule, USED[name])
        return Array(make(function, tensor, c_bool(copy)))

    @staticmethod
    def from_dlpack(source: Any, copy: bool = False) -> "Array":
        """Without `copy`, `source` must not be written while nbla uses it."""
        return Array.from_capsule(source.__dlpack__(max_version=(1, 0)), copy)

    def __dlpack__(
        self,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """The capsule has no destructor, so it must be consumed."""
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("an array is only lent as it is")
        name = VERSIONED if max_version and max_version[0] >= 1 else UNVERSIONED
        return new_capsule(make("nbla_array_to_dlpack" + SUFFIX[name], self.handle), name, None)

    def __dlpack_device__(self) -> tuple[int, int]:
        return CPU


def call(name: str, *arrays: Array, **arguments: object) -> Array:
    """The first output of a function."""
    inputs = [make("nbla_variable_new", array.handle, c_bool(False)) for array in arrays]
    output, pointers = c_void_p(), (c_void_p * len(inputs))(*inputs)
    try:
        text = json.dumps(arguments).encode()
        invoke("nbla_call", name.encode(), pointers, c_size_t(len(inputs)), text, byref(output), c_size_t(1))
        return Array(make("nbla_variable_value", output))
    finally:
        for variable in [*inputs, output]:
            library.nbla_variable_free(variable)


if __name__ == "__main__":
    import numpy

    logits = Array.from_dlpack(numpy.arange(6.0).reshape(2, 3))
    print(numpy.from_dlpack(call("softmax", logits, axis=1)))
