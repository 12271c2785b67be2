// MLIR's bufferization would return these slices as strided views with a dense type.
// RUN: packsat opt %s --profile bytes | FileCheck %s
// RUN: packsat opt %s --profile bytes --lower-packs | FileCheck %s --check-prefix=LOWERED

// This unpack only crops.
// CHECK-LABEL: @cropping
// CHECK: %[[RESULT:.*]] = linalg.unpack
// CHECK-NEXT: return %[[RESULT]]
// LOWERED-LABEL: @cropping
// LOWERED: tensor.extract_slice
// LOWERED: %[[RESULT:.*]] = linalg.copy
// LOWERED-NEXT: return %[[RESULT]]
func.func @cropping(%p: tensor<?x?x5xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %e = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %r = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [5] into %e : tensor<?x?x5xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Only the declared type is dynamic, and a reshape lies between.
// CHECK-LABEL: @behind_views
// CHECK: tensor.extract_slice
// CHECK: linalg.copy
func.func @behind_views(%p: tensor<4x2x5xf32>) -> tensor<2x2x?xf32> {
  %e = tensor.empty() : tensor<4x8xf32>
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [5] into %e : tensor<4x2x5xf32> -> tensor<4x8xf32>
  %x = tensor.expand_shape %u [[0, 1], [2]] output_shape [2, 2, 8] : tensor<4x8xf32> into tensor<2x2x8xf32>
  %r = tensor.cast %x : tensor<2x2x8xf32> to tensor<2x2x?xf32>
  return %r : tensor<2x2x?xf32>
}

// CHECK-LABEL: @copied
// CHECK: tensor.extract_slice
// CHECK: linalg.copy
func.func @copied(%x: tensor<4x10xf32>, %n: index) -> tensor<4x?xf32> {
  %s = tensor.extract_slice %x[0, 0] [4, %n] [1, 1] : tensor<4x10xf32> to tensor<4x?xf32>
  %e = tensor.empty(%n) : tensor<4x?xf32>
  %r = linalg.copy ins(%s : tensor<4x?xf32>) outs(%e : tensor<4x?xf32>) -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

// Whole rows are dense, and the input's own view is its own affair.
// CHECK-LABEL: @harmless
// CHECK-NOT: linalg.
// CHECK: return
func.func @harmless(%x: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %rows = tensor.extract_slice %x[0, 0] [%n, %columns] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %e = tensor.empty(%n, %columns) : tensor<?x?xf32>
  %a = linalg.copy ins(%rows : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %b = tensor.extract_slice %x[0, 0] [%n, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %a, %b : tensor<?x?xf32>, tensor<?x?xf32>
}
