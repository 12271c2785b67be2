// How exporters spell x.view(batch, -1, 4): the -1 is a quotient of sizes, though the type states it.

// RUN: packsat opt %s --profile bytes -o %t.mlir --report - | FileCheck %s
// RUN: packsat run %s --compare %t.mlir --input=3x8xf32 --tolerance 0
// CHECK: "opaque_ops": 0

func.func @heads(%x: tensor<?x8xf32>) -> tensor<?x2x4xf32> {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : i64
  %eight = arith.constant 8 : i64
  %dim = tensor.dim %x, %zero : tensor<?x8xf32>
  %batch = arith.index_cast %dim : index to i64
  %all = arith.muli %batch, %eight : i64
  %known = arith.muli %batch, %four : i64
  %heads = arith.divui %all, %known : i64
  %shape = tensor.from_elements %batch, %heads, %four : tensor<3xi64>
  %y = tensor.reshape %x(%shape) : (tensor<?x8xf32>, tensor<3xi64>) -> tensor<?x2x4xf32>
  return %y : tensor<?x2x4xf32>
}
