"""From a PyTorch model to linalg, through torch-mlir."""

import json
from pathlib import Path
from typing import Any

import numpy
import torch
import transformers
from export_onnx import lower_onnx
from export_request import ENTRY, SMALL_ELEMENTS, Export, Refused, Request, tokenize
from PIL import Image
from torch_mlir import fx

Inputs = dict[str, Any]


class FirstResult(torch.nn.Module):  # type: ignore[misc]
    """Calls a model of transformers with plain tensors, and gives its hidden states or logits."""

    def __init__(self, model: Any, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *tensors: Any) -> Any:
        return self.model(**dict(zip(self.names, tensors, strict=True)))[0]


def sample_pictures(count: int) -> list[Any]:
    def picture(shift: float) -> Any:
        extent = (-2 + shift, -1.2, 1, 1.2)
        return Image.merge(
            "RGB", [Image.effect_mandelbrot((320, 256), extent, depth) for depth in (8, 30, 99)]
        )

    return [picture(number / count) for number in range(count)]


def sample_sounds(count: int, rate: int) -> list[Any]:
    seconds = numpy.arange(5 * rate) / rate
    return [
        numpy.sin(2 * numpy.pi * (200 + 50 * number + 100 * seconds) * seconds) for number in range(count)
    ]


def load_timm(request: Request) -> tuple[Any, Inputs]:
    import timm

    scheme = "local-dir" if Path(request.source).is_dir() else "hf-hub"
    model = timm.create_model(f"{scheme}:{request.source}", pretrained=True)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    return model, {"pixel_values": numpy.stack([transform(each) for each in sample_pictures(request.batch)])}


def sample_inputs(request: Request, main_input: str) -> Inputs:
    if main_input == "input_ids":
        return tokenize(request)
    if main_input == "pixel_values":
        processor = transformers.AutoImageProcessor.from_pretrained(request.source)
        return {
            main_input: processor(sample_pictures(request.batch), return_tensors="pt")[main_input].numpy()
        }
    if main_input in ("input_features", "input_values"):
        extractor = transformers.AutoFeatureExtractor.from_pretrained(request.source)
        sounds = sample_sounds(request.batch, extractor.sampling_rate)
        features = extractor(sounds, sampling_rate=extractor.sampling_rate, return_tensors="np")
        return {main_input: features[main_input]}
    raise Refused(f"it reads '{main_input}', which is not text, a picture or sound; export it to ONNX first")


def load_transformers(request: Request) -> tuple[Any, Inputs]:
    config = transformers.AutoConfig.from_pretrained(request.source)
    config.use_cache = False
    # Eager attention is made of matmuls, whose layouts packsat can choose.
    model = transformers.AutoModel.from_pretrained(
        request.source, config=config, attn_implementation="eager", dtype=torch.float32
    )
    if config.is_encoder_decoder:
        model = model.get_encoder()
    inputs = sample_inputs(request, model.main_input_name)
    return FirstResult(model, list(inputs)), inputs


def load(request: Request) -> tuple[Any, Inputs]:
    config = json.loads(Path(transformers.utils.cached_file(request.source, "config.json")).read_text())
    return load_timm(request) if "pretrained_cfg" in config else load_transformers(request)


def dynamic_shapes(model: Any, tensors: tuple[Any, ...]) -> Any:
    if min(min(tensor.shape[:2]) for tensor in tensors) < 2:
        raise Refused("PyTorch takes a size of 1 to be fixed; give --dynamic a --batch and --sequence over 1")
    shapes = torch.export.ShapesCollection()
    for tensor in tensors:
        dims = [0] if tensor.is_floating_point() else [0, 1]
        shapes[tensor] = dict.fromkeys(dims, torch.export.Dim.DYNAMIC)
    return shapes.dynamic_shapes(model, tensors)


def freeze(model: Any) -> None:
    """torch-mlir finds only the buffers that are in the state dictionary."""
    model.eval().requires_grad_(False)
    for module in model.modules():
        for name, buffer in list(module.named_buffers(recurse=False)):
            module.register_buffer(name, buffer, persistent=True)


def export_torch(request: Request) -> Export:
    model, inputs = load(request)
    freeze(model)
    tensors = tuple(torch.from_numpy(array) for array in inputs.values())
    expected = model(*tensors).numpy()
    shapes = dynamic_shapes(model, tensors) if request.dynamic else None
    program = torch.export.export(model, tensors, dynamic_shapes=shapes)
    translated = torch.onnx.export(program, verbose=False)
    translated.model.graph.name = ENTRY
    translated.save(request.folder / "model.onnx")
    if request.dynamic:
        # When torch-mlir flattens two dynamic dimensions, it wrongly asserts that the second is 1.
        return Export(list(inputs.values()), [expected], lower_onnx(request.folder))
    module = fx.export_and_import(program, output_type="linalg-on-tensors", func_name=ENTRY)
    with (request.folder / "model.mlir").open("w") as file:
        module.operation.print(file=file)
    return Export(
        list(inputs.values()),
        [expected],
        lambda: str(module.operation.get_asm(large_elements_limit=SMALL_ELEMENTS, large_resource_limit=0)),
    )
