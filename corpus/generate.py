#!/usr/bin/env python3
"""Prints an MLP, a transformer encoder or residual CNN blocks as linalg-on-tensors MLIR.

examples:
  corpus/generate.py mlp --layers 3 --batch 256 --width 1024 --element i8
  corpus/generate.py encoder --layers 12 --batch '?' --sequence '?' -o bert.mlir
  corpus/generate.py cnn --width 64 --image 56 --weights data
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import layers
from linalg_builder import ACCUMULATORS, WEIGHT_FORMS, Builder, Tensor


def mlp(b: Builder, options: argparse.Namespace) -> Tensor:
    x = b.argument([options.batch, options.width], options.element)
    for _ in range(options.layers):
        x = layers.relu(b, layers.linear(b, x, options.width))
    return x


def encoder(b: Builder, options: argparse.Namespace) -> Tensor:
    x = b.argument([options.batch, options.sequence, options.width], options.element)
    for _ in range(options.layers):
        x = layers.encoder_layer(b, x, options.heads, options.expansion)
    return x


def cnn(b: Builder, options: argparse.Namespace) -> Tensor:
    x = b.argument([options.batch, options.width, options.image, options.image], options.element)
    for _ in range(options.layers):
        x = layers.residual_block(b, x, options.kernel)
    return x


def size(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def dynamic_size(text: str) -> int | None:
    return None if text == "?" else size(text)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    models = parser.add_subparsers(required=True, dest="model")
    parsers = {}
    for build, batch, width in (mlp, 128, 768), (encoder, 1, 768), (cnn, 1, 64):
        name = build.__name__
        model = parsers[name] = models.add_parser(
            name, formatter_class=argparse.ArgumentDefaultsHelpFormatter
        )
        model.set_defaults(build=build)
        model.add_argument("-o", "--output", type=Path, help="write here, not to standard output")
        model.add_argument("--layers", type=size, default=1, help="how many layers or blocks")
        model.add_argument("--batch", type=dynamic_size, default=batch, help="a size, or ? for any")
        model.add_argument("--width", type=size, default=width, help="features or channels")
        elements = [element for element in ACCUMULATORS if element != "i8" or build is not encoder]
        model.add_argument("--element", choices=elements, default="f32", help="the element type")
        model.add_argument("--weights", choices=WEIGHT_FORMS, default="elided", help="how weights arrive")
        model.add_argument("--seed", type=int, default=0, help="for --weights data")
    parsers["encoder"].add_argument("--sequence", type=dynamic_size, default=128, help="a size, or ? for any")
    parsers["encoder"].add_argument("--heads", type=size, default=12, help="must divide the width")
    parsers["encoder"].add_argument("--expansion", type=size, default=4, help="of the feed-forward part")
    parsers["cnn"].add_argument("--image", type=size, default=56, help="height and width")
    parsers["cnn"].add_argument(
        "--kernel", type=int, choices=[1, 3, 5, 7], default=3, help="the filters' size"
    )
    options = parser.parse_args(arguments)
    if options.model == "encoder" and options.width % options.heads:
        parser.error(f"--heads {options.heads} does not divide --width {options.width}")
    return options


def main(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    builder = Builder(options.weights, options.seed)
    text = builder.module(options.model, options.build(builder, options))
    if options.output:
        options.output.write_text(text)
    else:
        sys.stdout.write(text)


if __name__ == "__main__":
    main(sys.argv[1:])
