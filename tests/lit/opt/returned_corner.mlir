// This unpack only crops. As a slice, MLIR's bufferization would return a strided view with a dense type.
// RUN: packsat opt %s --profile bytes | FileCheck %s
// CHECK: %[[RESULT:.*]] = linalg.unpack
// CHECK-NEXT: return %[[RESULT]]
func.func @f(%p: tensor<?x?x5xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %r = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [5] into %e : tensor<?x?x5xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
