// Inputs/format-1.json was exported by the first release. Never regenerate it: every later release must read
// it. It needs no compiler, times nothing, and gives the same output whatever the processor.

// RUN: env CC=no-such-compiler packsat opt %s --profile %S/Inputs/format-1.json --constant-args 1 -o %t.first
// RUN: rm -f %t.db && env PACKSAT_ISA=portable packsat opt %s --profile %S/Inputs/format-1.json --constant-args 1 --db %t.db -o %t.second
// RUN: cmp %t.first %t.second
// RUN: FileCheck %s < %t.first
// RUN: packsat db list --db %t.db | FileCheck %s --check-prefix=UNTIMED
// RUN: not packsat opt %s --profile %S/Inputs/format-1.json --threads 2 2>&1 | FileCheck %s --check-prefix=THREADS

// CHECK: linalg.pack %arg1
// UNTIMED: Machines: 0
// THREADS: error: this profile is for --threads 1

func.func @project(%x: tensor<4x4096xf32>, %weights: tensor<4096x4096xf32>, %sum: tensor<4x4096xf32>) -> tensor<4x4096xf32> {
  %y = linalg.matmul ins(%x, %weights : tensor<4x4096xf32>, tensor<4096x4096xf32>) outs(%sum : tensor<4x4096xf32>) -> tensor<4x4096xf32>
  return %y : tensor<4x4096xf32>
}
