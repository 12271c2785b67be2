#!/usr/bin/env python3
"""Exports a pretrained model to linalg on tensors, with sample inputs and the results that they should give.

MODEL is a name in corpus/models.toml, a Hugging Face name, a folder in that layout, or an .onnx file.
FOLDER gets model.mlir, model.onnx, input_N.npy and expected_N.npy. The model is text, since the
bytecode of one version of MLIR is not read by another. The tools are those of
corpus/requirements.txt, which `make peers-tools` installs in build/peers/venv.
"""

import argparse
import sys
import tempfile
import tomllib
from pathlib import Path

from export_request import Export, Refused, Request

NO_RESOURCES = "\n{-#\n\n#-}\n"
MANIFEST = tomllib.loads(Path(__file__).with_name("models.toml").read_text())


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"names: {', '.join(MANIFEST)}")
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("-o", dest="folder", metavar="FOLDER", type=Path, required=True)
    parser.add_argument("--batch", type=positive, default=1, help="of the sample inputs (default: 1)")
    parser.add_argument("--sequence", type=positive, default=128, help="tokens in each text (default: 128)")
    parser.add_argument("--dynamic", action="store_true", help="leave the batch and the sequence dynamic")
    parser.add_argument("--onnx-file", metavar="PATH", help="take this file of a Hugging Face repository")
    parser.add_argument("--weightless", action="store_true", help="also write weightless.mlir, as text")
    parser.set_defaults(source=None, credit=None, licence=None)
    parser.set_defaults(**MANIFEST.get(parser.parse_args().model, {}))
    return parser.parse_args()


def run_route(request: Request) -> Export:
    """Each route needs only its own tools."""
    if request.onnx_file or request.source.endswith(".onnx"):
        from export_onnx import export_onnx

        return export_onnx(request)
    from export_torch import export_torch

    return export_torch(request)


def write_samples(export: Export, folder: Path) -> None:
    import numpy

    for stem, arrays in (("input", export.inputs), ("expected", export.expected)):
        for number, array in enumerate(arrays):
            numpy.save(folder / f"{stem}_{number}.npy", array)


def export_model(options: argparse.Namespace, folder: Path) -> None:
    source = options.source or options.model
    export = run_route(
        Request(source, options.onnx_file, options.batch, options.sequence, options.dynamic, folder)
    )
    write_samples(export, folder)
    if options.weightless:
        credit = f"// {options.credit}. Licence: {options.licence}.\n" if options.credit else ""
        heading = f"// The structure of {source}, without its weights.\n{credit}"
        (folder / "weightless.mlir").write_text(heading + export.weightless().removesuffix(NO_RESOURCES))


def main() -> None:
    options = parse_options()
    try:
        if options.folder.exists() and any(options.folder.iterdir()):
            raise Refused(f"{options.folder} is not empty; remove it or name another folder")
        options.folder.parent.mkdir(parents=True, exist_ok=True)
        # The folder appears only when it is complete.
        with tempfile.TemporaryDirectory(dir=options.folder.parent) as scratch:
            staged = Path(scratch, "model")
            staged.mkdir()
            export_model(options, staged.resolve())
            staged.replace(options.folder)
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error}; run `make peers-tools`, then use build/peers/venv/bin/python")
    except (Refused, OSError) as error:
        sys.exit(f"{options.model}: error: {error}")


if __name__ == "__main__":
    main()
