"""What export.py asks of a route to linalg, and what it gets back."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ENTRY = "main"
# Constants with more elements than this are weights.
SMALL_ELEMENTS = 16
SAMPLE_TEXT = (
    "A compiler that commits to one rewrite at a time can be trapped by its first choice. "
    "This one keeps every form of the program, and lets the machine say which of them is fastest. "
)


class Refused(Exception):
    """The model cannot be exported; the text says why."""


@dataclass
class Request:
    source: str
    onnx_file: str | None
    batch: int
    sequence: int
    dynamic: bool
    folder: Path  # the route writes model.mlir and model.onnx here


@dataclass
class Export:
    inputs: list[Any]  # numpy arrays
    expected: list[Any]
    weightless: Callable[[], str]


def tokenize(request: Request) -> dict[str, Any]:
    """Each row starts at another word of the text. All but the first end in padding."""
    import numpy
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(request.source)
    words = (SAMPLE_TEXT * (request.sequence + request.batch)).split()
    texts = [" ".join(words[row : row + request.sequence]) for row in range(request.batch)]
    tokens = tokenizer(texts, truncation=True, max_length=request.sequence, return_tensors="np")
    if request.sequence > tokenizer.model_max_length:
        raise Refused(f"it takes at most {tokenizer.model_max_length} tokens")
    tokens["attention_mask"][1:, request.sequence - request.sequence // 4 :] = 0
    return {name: numpy.ascontiguousarray(array, numpy.int64) for name, array in tokens.items()}
