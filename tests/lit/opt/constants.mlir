// RUN: packsat opt %s --profile bytes --split-input-file --report %t.json | FileCheck %s
// RUN: grep '"folded_constants": 1' %t.json

// CHECK-LABEL: @present
// CHECK-NEXT: arith.constant dense<{{\[\[\[}}1, 3], [2, 4]], {{\[\[}}5, 9], [6, 9]]]> : tensor<2x2x2xi32>
// CHECK-NEXT: return
func.func @present() -> tensor<2x2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %nine = arith.constant 9 : i32
  %e = tensor.empty() : tensor<2x2x2xi32>
  %p = linalg.pack %w padding_value(%nine : i32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xi32> -> tensor<2x2x2xi32>
  return %p : tensor<2x2x2xi32>
}

// -----
// Constants without data cannot be folded, and are different values though they are spelled alike.
// CHECK-LABEL: @elided
// CHECK-COUNT-2: dense_resource<__elided__>
// CHECK: linalg.transpose
!t = tensor<2x2xf32>
func.func @elided() -> (!t, !t) {
  %a = arith.constant dense_resource<__elided__> : !t
  %b = arith.constant dense_resource<__elided__> : !t
  %e = tensor.empty() : !t
  %t = linalg.transpose ins(%a : !t) outs(%e : !t) permutation = [1, 0]
  return %t, %b : !t, !t
}
