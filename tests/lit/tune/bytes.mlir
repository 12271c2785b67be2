// The fill writes 128 bytes. The matmul writes 128 more, and does 2 * 4 * 8 * 16 operations.

// RUN: packsat opt %s --profile bytes --report - -o /dev/null | FileCheck %s
// CHECK: "cost_before": 384.0

func.func @product(%x: tensor<4x16xf32>, %y: tensor<16x8xf32>) -> tensor<4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x8xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %z = linalg.matmul ins(%x, %y : tensor<4x16xf32>, tensor<16x8xf32>) outs(%start : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %z : tensor<4x8xf32>
}
