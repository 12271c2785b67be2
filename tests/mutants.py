"""Breaks the rules' conditions one at a time, in a copy of the tree, and lists those that no case notices.

Run it as `make mutants`, or as `make mutants ARGS=fill` for the conditions whose file or text holds a word.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TEST = "build/tests/unit/rules_test"

# For each file, a piece of text that occurs once, and what it becomes.
MUTANTS: dict[str, list[tuple[str, str]]] = {
    "rules/fill.egg": [
        ("(Pad p x v)) (= x (Uniform op v))", "(Pad p x v)) (= x (Uniform op w))"),
        ("(= base (Uniform other v))", "(= base (Uniform other w))"),
        (":when ((!= v (Undefined)))", ""),
    ],
    "rules/slice.egg": [
        ("(Pad outer (Pad inner x v) v)", "(Pad outer (Pad inner x w) v)"),
        ("(Cons (Pad inner x v) (Cons v", "(Cons (Pad inner x w) (Cons v"),
        (':when ((is-kind outer "pad"))', ""),
        (":when ((same-window i s))", ""),
        ("(Insert i x (Insert i y base))", "(Insert i x (Insert j y base))"),
    ],
    "rules/form.egg": [(" (may-reorder)", "")],
    "rules/prove.egg": [(":when ((may-reorder))", "")],
    "rules/fill.c": [
        ("box_has_gaps(&box) ?", "false ?"),
        ("(scalar != NO_CLASS && found != scalar)", "false"),
        ("slot == NEST_OUTPUT ||", ""),
    ],
    "rules/slice.c": [
        ("box_has_gaps(source) ||", ""),
        ("|| !steps_forward(slice)", ""),
        ("clamp(ir, start, span.size)", "start"),
        ("&& outer.whole.rank == rank", ""),
        ("!reads_nothing(&read))", "false)"),
        ("return term_same(terms, term.operands[1], scalar)", "return true"),
    ],
    "rules/window.c": [
        ("!SAME(end, pieces->whole.dims[dim])", "false"),
        ("|| !term_same(terms, term.operands[0], a[2])", ""),
        ("!SAME(slice.spans[0][dim].offset, expected)", "false"),
        ("if (pads_high &&", "if (false &&"),
    ],
    "rules/fuse.c": [
        ("!SAME(box.spans[piece][dim].size, box.spans[0][dim].size)", "false"),
        ("scalar_info(instruction->opcode)->traits & SCALAR_MAY_TRAP", "false"),
    ],
    "rules/gather.c": [
        ("&& !nest->reductions", ""),
        ("|| body_has(applied, SCALAR_INDEX)", ""),
    ],
    "rules/contract.c": [
        ("nest_needs(nest, SCALAR_SUBI)", "false"),
        ("terms->options.exact &&", "false &&"),
        ("i == weight || other.operands[i] == own.operands[i]", "true"),
    ],
    "rules/padding.c": [
        ("nest_may_trap(&nest) ||\n      !loop_box_open", "!loop_box_open"),
        ("nest_may_trap(&nest) ||\n      slot_loops", "slot_loops"),
        ("(spoiled & parallel) == parallel &&", ""),
        ("&& !nest_needs(nest, SCALAR_SELECT)", ""),
        ("&& surely_has_terms(nest)", ""),
        ("(slot_loops(&nest->slots[i]) & loops->cut) != loops->cut", "false"),
        ("result.bits != op_at(terms->ir, constant)->bits", "false"),
        ("box_cuts(box, dim) && box_cuts(pad, dim)", "false"),
        ("!term_same(terms, scalar, term.operands[1])", "false"),
        ("nest->reductions || nest->index_count", "nest->reductions"),
        ("|| permute.permutation.at != a[2]", ""),
        ("|| pad.op.at != a[2]", ""),
    ],
    "rules/prove.c": [
        ("|| nest_term_argument(&nest, &identity) == IR_NONE", ""),
        ("!is_zero_beyond(terms, *value, &kept)", "false"),
    ],
    "rules/results.c": [
        ("return more == outputs ? outputs", "return true ? outputs"),
        ("sibling != NO_CLASS && uses_of(terms, sibling)", "true"),
    ],
    "ir/nest.c": [("total->opcode == SCALAR_OPERAND && total->source == NEST_OUTPUT", "true")],
    "ir/tiling.c": [("box_cuts(corner, dim) && !(tiled >> dim & 1)", "false")],
    "ir/loop_box.c": [("slot_find_loop(other, loop) == IR_NONE", "false")],
}


def passes(tree: Path) -> bool:
    subprocess.run(["make", "--silent", "BUILD=build", "WERROR=-w", TEST], cwd=tree, check=True)
    environment = {**os.environ, "CK_RUN_CASE": "written"}
    return subprocess.run([TEST], cwd=tree, env=environment, capture_output=True, check=False).returncode == 0


def survives(tree: Path, path: Path, old: str, new: str) -> bool:
    text = path.read_text()
    if text.count(old) != 1:
        sys.exit(f"{path.name} holds {old!r} {text.count(old)} times; update {__file__}")
    path.write_text(text.replace(old, new))
    survived = passes(tree)
    path.write_text(text)
    return survived


def main(build: Path, word: str = "") -> int:
    tree = build / "mutants"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", build.name))
    shutil.copytree(
        build, tree / "build", ignore=shutil.ignore_patterns("mutants", "coverage", "sanitize", "lit")
    )
    if not passes(tree):
        sys.exit("the rule tests fail as they are")
    chosen = [(name, *edit) for name, edits in MUTANTS.items() for edit in edits if word in name + edit[0]]
    survivors = 0
    for name, old, new in chosen:
        survived = survives(tree, tree / name, old, new)
        survivors += survived
        print("SURVIVED" if survived else "caught  ", name, " ".join(old.split()), flush=True)
    print(f"{len(chosen) - survivors} of {len(chosen)} caught")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), *sys.argv[2:]))
