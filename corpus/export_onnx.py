"""From an ONNX file to linalg, through IREE's importer."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import onnx
import onnxruntime
from export_request import ENTRY, SMALL_ELEMENTS, Export, Refused, Request, tokenize
from google.protobuf.message import DecodeError  # type: ignore[import]


def call(tool: str, *arguments: str | Path) -> str:
    done = subprocess.run([Path(sys.executable).with_name(tool), *arguments], capture_output=True, text=True)
    if done.returncode:
        raise Refused(f"{tool} failed:\n{done.stderr[:2000]}")
    return done.stdout


def load(request: Request) -> Any:
    path = request.source
    if request.onnx_file:
        from huggingface_hub import hf_hub_download

        path = hf_hub_download(request.source, request.onnx_file)
    try:
        model = onnx.load(path)
        onnx.checker.check_model(path)
    except (DecodeError, onnx.checker.ValidationError) as error:
        raise Refused(f"this is not a valid ONNX model: {error}") from error
    return model


def sample_inputs(request: Request, arguments: list[Any]) -> dict[str, Any]:
    """A dynamic size is the batch if it comes first, and otherwise the sequence."""
    has_text = request.onnx_file and any(argument.name == "input_ids" for argument in arguments)
    tokens = tokenize(request) if has_text else {}
    random = numpy.random.default_rng(0)

    def made_up(tensor: Any) -> Any:
        shape = [
            dim.dim_value or (request.sequence if axis else request.batch)
            for axis, dim in enumerate(tensor.shape.dim)
        ]
        element = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        values = random.standard_normal(shape) if element.kind == "f" else random.integers(0, 2, shape)
        return values.astype(element)

    return {each.name: tokens.get(each.name, made_up(each.type.tensor_type)) for each in arguments}


def lower_onnx(folder: Path) -> Callable[[], str]:
    """Makes model.mlir of model.onnx. The function is named after the graph. Returns Export.weightless."""
    linalg = folder / "model.mlir"
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        imported = Path(scratch, "imported.mlir")
        call("iree-import-onnx", folder / "model.onnx", "--opset-version=17", "-o", imported)
        call("iree-compile", imported, "--compile-to=input", "--mlir-print-op-generic", "-o", linalg)
    elide = [
        f"--mlir-elide-elementsattrs-if-larger={SMALL_ELEMENTS}",
        "--mlir-elide-resource-strings-if-larger=0",
    ]
    return lambda: call("iree-opt", linalg, "--mlir-print-op-generic", *elide)


def export_onnx(request: Request) -> Export:
    model = load(request)
    weights = {initializer.name for initializer in model.graph.initializer}
    arguments = [argument for argument in model.graph.input if argument.name not in weights]
    inputs = sample_inputs(request, arguments)
    for argument in [] if request.dynamic else arguments:
        for dim, size in zip(argument.type.tensor_type.shape.dim, inputs[argument.name].shape, strict=True):
            dim.dim_value = size
    model.graph.name = ENTRY
    onnx.save(model, request.folder / "model.onnx")
    expected = onnxruntime.InferenceSession(request.folder / "model.onnx").run(None, inputs)
    return Export(list(inputs.values()), expected, lower_onnx(request.folder))
