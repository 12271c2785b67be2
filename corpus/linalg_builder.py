"""Writes one linalg-on-tensors function, spelled as torch-mlir lowers PyTorch's operators."""

import math
import random
import struct
from collections.abc import Sequence
from dataclasses import dataclass

# A static size, or the name of the index value that holds a dynamic one.
Dim = int | str
WEIGHT_FORMS = ("elided", "arguments", "data")
# Contractions of narrow types accumulate in a wide one.
ACCUMULATORS = {"f32": "f32", "f64": "f64", "f16": "f32", "bf16": "f32", "i8": "i32"}
STRUCT_CODES = {"f16": "e", "bf16": "f", "f32": "f", "f64": "d"}
MINUS_INFINITY = {"f16": "0xFC00", "bf16": "0xFF80", "f32": "0xFF800000", "f64": "0xFFF0000000000000"}


@dataclass(frozen=True)
class Tensor:
    name: str
    dims: tuple[Dim, ...]
    element: str

    @property
    def type(self) -> str:
        return tensor_type(self.dims, self.element)


def tensor_type(dims: Sequence[Dim], element: str) -> str:
    return "tensor<" + "".join(f"{d}x" if isinstance(d, int) else "?x" for d in dims) + element + ">"


def listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def ins(tensors: Sequence[Tensor]) -> str:
    return f"ins({listed([t.name for t in tensors])} : {listed([t.type for t in tensors])})"


def outs(tensor: Tensor) -> str:
    return f"outs({tensor.name} : {tensor.type})"


def random_bytes(generator: random.Random, count: int, element: str, low: float, high: float) -> bytes:
    if element == "i8":
        return generator.randbytes(count)
    if element == "i32":
        return struct.pack(f"<{count}i", *(generator.randrange(-1000, 1000) for _ in range(count)))
    values = [low + (high - low) * generator.random() for _ in range(count)]
    data = struct.pack(f"<{count}{STRUCT_CODES[element]}", *values)
    return memoryview(data).cast("H")[1::2].tobytes() if element == "bf16" else data


class Builder:
    def __init__(self, weights: str, seed: int) -> None:
        self.weights = weights
        self.generator = random.Random(seed)
        self.arguments: list[Tensor] = []
        self.lines: list[str] = []
        self.maps: dict[str, str] = {}
        self.pure_values: dict[str, str] = {}
        self.resources: list[str] = []

    def emit(self, text: str) -> str:
        name = f"%{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def emit_once(self, text: str) -> str:
        if text not in self.pure_values:
            self.pure_values[text] = self.emit(text)
        return self.pure_values[text]

    def constant(self, value: float, element: str) -> str:
        literal = str(int(value)) if element.startswith("i") else f"{value:.9e}"
        if value == -math.inf:
            literal = MINUS_INFINITY[element]
        return self.emit_once(f"arith.constant {literal} : {element}")

    def product(self, a: Dim, b: Dim) -> Dim:
        if isinstance(a, int) and isinstance(b, int):
            return a * b
        factors = [self.constant(d, "index") if isinstance(d, int) else d for d in (a, b)]
        return self.emit_once(f"arith.muli {listed(factors)} : index")

    def argument(self, sizes: Sequence[int | None], element: str) -> Tensor:
        """None stands for a dynamic size."""
        name, type_ = f"%arg{len(self.arguments)}", tensor_type([n or "?" for n in sizes], element)
        dims = [
            n or self.emit(f"tensor.dim {name}, {self.constant(i, 'index')} : {type_}")
            for i, n in enumerate(sizes)
        ]
        self.arguments.append(Tensor(name, tuple(dims), element))
        return self.arguments[-1]

    def weight(self, sizes: Sequence[int], element: str, spread: float, middle: float = 0) -> Tensor:
        if self.weights == "arguments":
            return self.argument(sizes, element)
        resource = "__elided__"
        if self.weights == "data":
            resource = f"weight{len(self.resources)}"
            data = random_bytes(self.generator, math.prod(sizes), element, middle - spread, middle + spread)
            self.resources.append(f'{resource}: "0x08000000{data.hex().upper()}"')
        name = self.emit(f"arith.constant dense_resource<{resource}> : {tensor_type(sizes, element)}")
        return Tensor(name, tuple(sizes), element)

    def empty(self, dims: Sequence[Dim], element: str) -> Tensor:
        dynamic = [d for d in dims if isinstance(d, str)]
        name = self.emit_once(f"tensor.empty({listed(dynamic)}) : {tensor_type(dims, element)}")
        return Tensor(name, tuple(dims), element)

    def into(self, init: Tensor, text: str) -> Tensor:
        return Tensor(self.emit(text), init.dims, init.element)

    def fill(self, dims: Sequence[Dim], element: str, value: float = 0) -> Tensor:
        init, scalar = self.empty(dims, element), self.constant(value, element)
        return self.into(init, f"linalg.fill ins({scalar} : {element}) {outs(init)} -> {init.type}")

    def named(self, op: str, inputs: Sequence[Tensor], init: Tensor) -> Tensor:
        return self.into(init, f"linalg.{op} {ins(inputs)} {outs(init)} -> {init.type}")

    def transpose(self, x: Tensor, order: Sequence[int]) -> Tensor:
        init = self.empty([x.dims[i] for i in order], x.element)
        return self.into(init, f"linalg.transpose {ins([x])} {outs(init)} permutation = {list(order)}")

    def collapse(self, x: Tensor, dim: int) -> Tensor:
        """Joins `dim` with the next one."""
        dims = (*x.dims[:dim], self.product(x.dims[dim], x.dims[dim + 1]), *x.dims[dim + 2 :])
        types = f"{x.type} into {tensor_type(dims, x.element)}"
        return Tensor(
            self.emit(f"tensor.collapse_shape {x.name} {groups(len(dims), dim)} : {types}"), dims, x.element
        )

    def expand(self, x: Tensor, dim: int, outer: Dim, inner: Dim) -> Tensor:
        dims = (*x.dims[:dim], outer, inner, *x.dims[dim + 1 :])
        shape = f"{groups(len(x.dims), dim)} output_shape [{listed(dims)}]"
        name = self.emit(
            f"tensor.expand_shape {x.name} {shape} : {x.type} into {tensor_type(dims, x.element)}"
        )
        return Tensor(name, dims, x.element)

    def pad_image(self, x: Tensor, margin: int) -> Tensor:
        """Zeros around the last two of four dimensions, which must be static."""
        dims = (*x.dims[:2], *(int(d) + 2 * margin for d in x.dims[2:]))
        zero, amounts = self.constant(0, x.element), [0, 0, margin, margin]
        name = self.emit(
            f"tensor.pad {x.name} low{amounts} high{amounts} {{\n"
            f"^bb0(%n: index, %c: index, %h: index, %w: index):\n  tensor.yield {zero} : {x.element}\n"
            f"}} : {x.type} to {tensor_type(dims, x.element)}"
        )
        return Tensor(name, dims, x.element)

    def broadcast_map(self, dims: Sequence[Dim], loops: Sequence[Dim]) -> str:
        """As in NumPy, dimensions line up at the right, and those of size 1 repeat."""
        first = len(loops) - len(dims)
        results = [f"d{i}" if d == loops[i] else "0" for i, d in enumerate(dims, first)]
        text = f"affine_map<({listed([f'd{i}' for i in range(len(loops))])}) -> ({listed(results)})>"
        return self.maps.setdefault(text, f"#map{len(self.maps)}")

    def generic(
        self, inputs: Sequence[Tensor], init: Tensor, kinds: Sequence[str], body: Sequence[str]
    ) -> Tensor:
        """The loops run over the first input. The body reads %in0, %in1... and %out, and defines %result."""
        maps = listed([self.broadcast_map(t.dims, inputs[0].dims) for t in (*inputs, init)])
        iterators = listed([f'"{kind}"' for kind in kinds])
        arguments = listed([f"%in{i}: {t.element}" for i, t in enumerate(inputs)])
        lines = "".join(f"  {line}\n" for line in (*body, f"linalg.yield %result : {init.element}"))
        return self.into(
            init,
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} "
            f"{ins(inputs)} {outs(init)} {{\n"
            f"^bb0({arguments}, %out: {init.element}):\n{lines}}} -> {init.type}",
        )

    def elementwise(self, inputs: Sequence[Tensor], *body: str, element: str = "") -> Tensor:
        init = self.empty(inputs[0].dims, element or inputs[0].element)
        return self.generic(inputs, init, ["parallel"] * len(init.dims), body)

    def unary(self, op: str, x: Tensor) -> Tensor:
        return self.elementwise([x], f"%result = {op} %in0 : {x.element}")

    def binary(self, op: str, x: Tensor, y: Tensor | float) -> Tensor:
        if isinstance(y, Tensor):
            return self.elementwise([x, y], f"%result = {op} %in0, %in1 : {x.element}")
        return self.elementwise([x], f"%result = {op} %in0, {self.constant(y, x.element)} : {x.element}")

    def reduce_rows(self, op: str, x: Tensor, start: float) -> Tensor:
        """Reduces the last dimension, and keeps it with size 1."""
        init = self.fill([*x.dims[:-1], 1], x.element, start)
        kinds = ["parallel"] * (len(x.dims) - 1) + ["reduction"]
        return self.generic([x], init, kinds, [f"%result = {op} %in0, %out : {x.element}"])

    def module(self, name: str, result: Tensor) -> str:
        arguments = listed([f"{t.name}: {t.type}" for t in self.arguments])
        body = "\n".join([*self.lines, f"return {result.name} : {result.type}"]).replace("\n", "\n  ")
        text = "".join(f"{alias} = {text}\n" for text, alias in self.maps.items())
        text += f"func.func @{name}({arguments}) -> {result.type} {{\n  {body}\n}}\n"
        if self.resources:
            text += "{-# dialect_resources: { builtin: {\n" + ",\n".join(self.resources) + "\n} } #-}\n"
        return text


def groups(rank: int, pair: int) -> list[list[int]]:
    """The reassociation in which only dimension `pair`, of `rank`, stands for two."""
    return [[i, i + 1] if i == pair else [i + (i > pair)] for i in range(rank)]
