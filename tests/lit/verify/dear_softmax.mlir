// The step is right only because of how the softmax is made, and summing 4,096 of its elements is too dear to
// evaluate. That leaves the step unchecked, not wrong.
// RUN: packsat opt %s --profile bytes -o %t 2>&1 | FileCheck %s
// CHECK: warning: 1 of {{[0-9]+}} steps could not be evaluated

func.func @total() -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %row = tensor.empty() : tensor<4096xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%row : tensor<4096xf32>) -> tensor<4096xf32>
  %shares = linalg.softmax dimension(0) ins(%zeros : tensor<4096xf32>) outs(%row : tensor<4096xf32>) -> tensor<4096xf32>
  %one = tensor.empty() : tensor<f32>
  %start = linalg.fill ins(%zero : f32) outs(%one : tensor<f32>) -> tensor<f32>
  %total = linalg.reduce { arith.addf } ins(%shares : tensor<4096xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %total : tensor<f32>
}
