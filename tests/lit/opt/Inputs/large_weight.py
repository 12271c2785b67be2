"""Prints a module in which two functions transpose one resource. A comment pads it to whole pages."""

import array

SIDE = 320
TYPE = f"tensor<{SIDE}x{SIDE}xf32>"
functions = "".join(
    f"""func.func @{name}() -> ({TYPE}, {TYPE}) {{
  %w = arith.constant dense_resource<weight> : {TYPE}
  %e = tensor.empty() : {TYPE}
  %t = linalg.transpose ins(%w : {TYPE}) outs(%e : {TYPE}) permutation = [1, 0]
  return %t, %w : {TYPE}, {TYPE}
}}
"""
    for name in ("first", "second")
)
data = array.array("f", range(SIDE * SIDE)).tobytes().hex()
text = functions + f'{{-# dialect_resources: {{ builtin: {{ weight: "0x40000000{data}" }} }} #-}}\n//'
print(text + "." * (-len(text) % 4096), end="")
