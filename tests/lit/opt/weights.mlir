// Options that decide how a weight is packed, and where. The profile file times nothing.
// DEFINE: %{opt} = packsat opt %s --profile %S/../tune/Inputs/format-1.json

// RUN: %{opt} --constant-args 1 --assume 4 -o %t.mlir 2>&1 | FileCheck %s --check-prefix=SUMMARY
// RUN: FileCheck %s --check-prefix=PACKED < %t.mlir
// SUMMARY: predicted cost: {{.*}} ms -> {{.*}} ms ({{.*}}x), after {{.*}} ms of work on weights
// PACKED: linalg.pack %arg1

// Packing does not pay for a matrix that changes with every call.
// RUN: %{opt} --assume 4 | FileCheck %s --check-prefix=PLAIN --implicit-check-not=pack
// RUN: %{opt} --constant-args 1 --assume 4 --keep-contractions | FileCheck %s --check-prefix=PLAIN --implicit-check-not=pack
// PLAIN: linalg.matmul ins(%arg0, %arg1

// RUN: %{opt} --constant-args 1 --assume 4 --lower-packs | FileCheck %s --check-prefix=LOWERED --implicit-check-not=pack
// LOWERED: linalg.transpose

// RUN: %{opt} --constant-args 1 --assume 4 --split-prepare | FileCheck %s --check-prefix=SPLIT --implicit-check-not=linalg.pack
// SPLIT: func.func @project(
// SPLIT: func.func @project_prepare(%arg0: tensor<4096x4096xf32>)
// SPLIT: linalg.pack %arg0

// An assumed size sets the cost: 4 * 4096 bytes and 4096 * 4096 * 2 / 8 for each row.
// RUN: packsat opt %s --profile bytes 2>&1 >/dev/null | FileCheck %s --check-prefix=COST -D#ROWS=64
// RUN: packsat opt %s --profile bytes --assume 3 2>&1 >/dev/null | FileCheck %s --check-prefix=COST -D#ROWS=3
// RUN: packsat opt %s --profile bytes --assume 3 --assume arg0.0=5 --assume arg2.0=5 2>&1 >/dev/null | FileCheck %s --check-prefix=COST -D#ROWS=5
// COST: predicted cost: [[#mul(ROWS, 4210688)]] bytes

!rows = tensor<?x4096xf32>
func.func @project(%x: !rows, %weights: tensor<4096x4096xf32>, %sum: !rows) -> !rows {
  %y = linalg.matmul ins(%x, %weights : !rows, tensor<4096x4096xf32>) outs(%sum : !rows) -> !rows
  return %y : !rows
}
