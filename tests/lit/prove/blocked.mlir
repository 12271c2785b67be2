// MLIR's blocked matmul pads all three loops. Its zeros can change the sign of a sum of zeros.
// RUN: mlir-opt %s -linalg-block-pack-matmul=block-factors=4,8,4 -canonicalize -o %t.mlir
// RUN: packsat prove %s %t.mlir && packsat prove %t.mlir %s
// RUN: not packsat prove %s %t.mlir --exact
// RUN: sed 's/constant 0.0*e+00/constant 1.0/' %t.mlir | not packsat prove %s - | FileCheck %s
// CHECK: different: result 0

func.func @f(%a: tensor<7x10xf32>, %b: tensor<10x13xf32>, %c: tensor<7x13xf32>) -> tensor<7x13xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<7x10xf32>, tensor<10x13xf32>) outs(%c : tensor<7x13xf32>) -> tensor<7x13xf32>
  return %r : tensor<7x13xf32>
}
