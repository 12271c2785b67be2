// RUN: packsat opt %s --profile bytes --exact | FileCheck %s

// Compiled code may choose between 0.0 and -0.0 by position, so fusing must not swap these operands.
// CHECK: %[[ZERO:.*]] = arith.constant 0.0
// CHECK: %[[NEGATED:.*]] = arith.negf
// CHECK-NEXT: arith.maximumf %[[ZERO]], %[[NEGATED]]
func.func @relu_of_negation(%x: tensor<8xf32>) -> tensor<8xf32> {
  %zero = arith.constant dense<0.0> : tensor<8xf32>
  %negated = arith.negf %x : tensor<8xf32>
  %result = arith.maximumf %zero, %negated : tensor<8xf32>
  return %result : tensor<8xf32>
}
