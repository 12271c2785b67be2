// RUN: packsat explain %s --profile bytes --egraph %t.json | FileCheck %s
// The second run takes the graph from the database.
// RUN: packsat explain %s --profile bytes | FileCheck %s
// RUN: packsat-egraph extract %t.json | FileCheck %s --check-prefix=GRAPH
// RUN: packsat opt %s --profile bytes 2>&1 >/dev/null | FileCheck %s --check-prefix=OPT

// OPT: 4224 bytes -> 2176 bytes
// CHECK: @f: 4224 bytes -> 2176 bytes, saves 2048 bytes
// GRAPH: "cost": 2176
func.func @f(%packed: tensor<2x2x8x8xf32>, %plain: tensor<16x16xf32>) -> tensor<2x2x8x8xf32> {
  %e = tensor.empty() : tensor<16x16xf32>
  // CHECK: text.mlir:[[#@LINE+1]]:8: linalg.unpack: 1024 bytes -> 0 bytes, saves 1024 bytes
  %x = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %e : tensor<2x2x8x8xf32> -> tensor<16x16xf32>
  // CHECK: text.mlir:[[#@LINE+2]]:10: arith.addf:
  // CHECK: layout/{{.*}} => generic(addf)
  %sum = arith.addf %x, %plain : tensor<16x16xf32>
  %tiles = tensor.empty() : tensor<2x2x8x8xf32>
  %r = linalg.pack %sum inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %tiles : tensor<16x16xf32> -> tensor<2x2x8x8xf32>
  return %r : tensor<2x2x8x8xf32>
}
