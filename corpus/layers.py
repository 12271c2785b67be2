"""Layers of neural networks. Seeded weights are scaled so that activations keep their size at any depth."""

import math

from linalg_builder import ACCUMULATORS, Builder, Tensor


def narrow(b: Builder, x: Tensor, element: str, terms: int) -> Tensor:
    """Takes sums of `terms` products from the accumulator's type back to the model's."""
    if x.element == element:
        return x
    if element != "i8":
        return b.elementwise([x], f"%result = arith.truncf %in0 : {x.element} to {element}", element=element)
    return b.elementwise(
        [x],
        f"%scaled = arith.shrsi %in0, {b.constant(6 + int(math.log2(terms)) // 2, 'i32')} : i32",
        f"%raised = arith.maxsi %scaled, {b.constant(-128, 'i32')} : i32",
        f"%clamped = arith.minsi %raised, {b.constant(127, 'i32')} : i32",
        "%result = arith.trunci %clamped : i32 to i8",
        element=element,
    )


def add(b: Builder, x: Tensor, y: Tensor) -> Tensor:
    return b.binary("arith.addi" if x.element.startswith("i") else "arith.addf", x, y)


def relu(b: Builder, x: Tensor) -> Tensor:
    compare = "arith.cmpi sgt" if x.element.startswith("i") else "arith.cmpf ugt"
    zero = b.constant(0, x.element)
    return b.elementwise(
        [x],
        f"%positive = {compare}, %in0, {zero} : {x.element}",
        f"%result = arith.select %positive, %in0, {zero} : {x.element}",
    )


def gelu(b: Builder, x: Tensor) -> Tensor:
    element = x.element
    return b.elementwise(
        [x],
        f"%scaled = arith.divf %in0, {b.constant(math.sqrt(2), element)} : {element}",
        f"%erf = math.erf %scaled : {element}",
        f"%shifted = arith.addf %erf, {b.constant(1, element)} : {element}",
        f"%share = arith.mulf %shifted, {b.constant(0.5, element)} : {element}",
        f"%result = arith.mulf %in0, %share : {element}",
    )


def linear(b: Builder, x: Tensor, features: int) -> Tensor:
    if len(x.dims) == 3:
        return b.expand(linear(b, b.collapse(x, 0), features), 0, x.dims[0], x.dims[1])
    terms, wide = int(x.dims[1]), ACCUMULATORS[x.element]
    weight = b.transpose(b.weight([features, terms], x.element, math.sqrt(3 / terms)), [1, 0])
    sums = b.named("matmul", [x, weight], b.fill([x.dims[0], features], wide))
    return narrow(b, add(b, sums, b.weight([features], wide, 0.1)), x.element, terms)


def batch_matmul(b: Builder, x: Tensor, y: Tensor) -> Tensor:
    """Multiplies the last two of four dimensions. For floats only."""
    left, right = b.collapse(x, 0), b.collapse(y, 0)
    init = b.fill([*left.dims[:2], right.dims[2]], ACCUMULATORS[x.element])
    sums = b.named("batch_matmul", [left, right], init)
    return b.expand(narrow(b, sums, x.element, terms=1), 0, x.dims[0], x.dims[1])


def softmax(b: Builder, x: Tensor) -> Tensor:
    powers = b.unary("math.exp", b.binary("arith.subf", x, b.reduce_rows("arith.maximumf", x, -math.inf)))
    return b.binary("arith.divf", powers, b.reduce_rows("arith.addf", powers, 0))


def layer_norm(b: Builder, x: Tensor) -> Tensor:
    width = int(x.dims[-1])

    def mean(values: Tensor) -> Tensor:
        return b.binary("arith.divf", b.reduce_rows("arith.addf", values, 0), width)

    centred = b.binary("arith.subf", x, mean(x))
    variance = mean(b.binary("arith.mulf", centred, centred))
    normal = b.binary("arith.mulf", centred, b.unary("math.rsqrt", b.binary("arith.addf", variance, 1e-5)))
    scaled = b.binary("arith.mulf", normal, b.weight([width], x.element, 0.1, middle=1))
    return add(b, scaled, b.weight([width], x.element, 0.1))


def attention(b: Builder, x: Tensor, heads: int) -> Tensor:
    width = int(x.dims[2])
    queries, keys, values = (
        b.transpose(b.expand(linear(b, x, width), 2, heads, width // heads), [0, 2, 1, 3]) for _ in range(3)
    )
    scores = batch_matmul(b, queries, b.transpose(keys, [0, 1, 3, 2]))
    mixed = batch_matmul(b, softmax(b, b.binary("arith.mulf", scores, (width // heads) ** -0.5)), values)
    return linear(b, b.collapse(b.transpose(mixed, [0, 2, 1, 3]), 2), width)


def encoder_layer(b: Builder, x: Tensor, heads: int, expansion: int) -> Tensor:
    width = int(x.dims[2])
    x = layer_norm(b, add(b, attention(b, x, heads), x))
    return layer_norm(b, add(b, linear(b, gelu(b, linear(b, x, expansion * width)), width), x))


def convolution(b: Builder, x: Tensor, kernel: int) -> Tensor:
    """Keeps the image's size and channels."""
    channels, wide = int(x.dims[1]), ACCUMULATORS[x.element]
    terms = channels * kernel * kernel
    weight = b.weight([channels, channels, kernel, kernel], x.element, math.sqrt(3 / terms))
    op = "conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}"
    sums = b.named(op, [b.pad_image(x, kernel // 2) if kernel > 1 else x, weight], b.fill(x.dims, wide))
    return narrow(b, add(b, sums, b.weight([channels, 1, 1], wide, 0.1)), x.element, terms)


def residual_block(b: Builder, x: Tensor, kernel: int) -> Tensor:
    return relu(b, add(b, convolution(b, relu(b, convolution(b, x, kernel)), kernel), x))
