// RUN: packsat explain %s --profile bytes --egraph %t.json | FileCheck %s
// The second run takes the graph from the database.
// RUN: packsat explain %s --profile bytes | FileCheck %s
// RUN: packsat-egraph extract %t.json | FileCheck %s --check-prefix=GRAPH

// CHECK: @sinks: 3104 bytes -> 1056 bytes, saves 2048 bytes
func.func @sinks(%packed: tensor<2x2x8x8xf32>) -> tensor<2x2x8x8xf32> {
  %e = tensor.empty() : tensor<16x16xf32>
  // CHECK-NEXT: text.mlir:[[#@LINE+1]]:8: linalg.unpack: 1024 bytes -> 0 bytes, saves 1024 bytes
  %x = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %e : tensor<2x2x8x8xf32> -> tensor<16x16xf32>
  // CHECK-NEXT: text.mlir:[[#@LINE+2]]:8: math.exp: 1056 bytes -> 1056 bytes
  // CHECK-NEXT: layout/permute-{{.*}} => generic(exp) 256xf32 -> 256xf32
  %y = math.exp %x : tensor<16x16xf32>
  %tiles = tensor.empty() : tensor<2x2x8x8xf32>
  // CHECK-NEXT: text.mlir:[[#@LINE+1]]:8: linalg.pack: 1024 bytes -> 0 bytes, saves 1024 bytes
  %r = linalg.pack %y inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %tiles : tensor<16x16xf32> -> tensor<2x2x8x8xf32>
  return %r : tensor<2x2x8x8xf32>
}
// GRAPH: "cost": 1056

// CHECK: @stays: 1024 bytes -> 1024 bytes
// CHECK-NEXT: nothing better than the input was found
// CHECK-NEXT: remains: pack 16x16xf32 -> 2x2x8x8xf32, for 1024 bytes
// CHECK-NEXT: It comes as 16x16xf32 from argument 0, and is wanted as 2x2x8x8xf32 by a result
// CHECK-SAME: The rules know no way around it.
func.func @stays(%x: tensor<16x16xf32>) -> tensor<2x2x8x8xf32> {
  %tiles = tensor.empty() : tensor<2x2x8x8xf32>
  %r = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %tiles : tensor<16x16xf32> -> tensor<2x2x8x8xf32>
  return %r : tensor<2x2x8x8xf32>
}
// CHECK: steps were checked by sampling
