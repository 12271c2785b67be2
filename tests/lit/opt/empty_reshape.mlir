// Between tensors with no elements, the dimensions beside the empty one need not match.
// RUN: for seed in 1 2 3 4 5 6; do packsat diff %s --profile bytes --no-greedy --scramble --seed $seed; done
// RUN: packsat opt %s --profile bytes | FileCheck %s

// CHECK-LABEL: @add
// CHECK-NOT: tensor.cast
func.func @add(%x: tensor<0x0x12xf32>, %p: tensor<0x0x6x2x2xf32>) -> tensor<0x0x12xf32> {
  %e = tensor.empty() : tensor<0x0x12xf32>
  %u = linalg.unpack %p inner_dims_pos = [1, 2] inner_tiles = [2, 2] into %e : tensor<0x0x6x2x2xf32> -> tensor<0x0x12xf32>
  %r = linalg.add ins(%x, %u : tensor<0x0x12xf32>, tensor<0x0x12xf32>) outs(%e : tensor<0x0x12xf32>) -> tensor<0x0x12xf32>
  return %r : tensor<0x0x12xf32>
}

// CHECK-LABEL: @regroup
// CHECK-NOT: tensor.cast
func.func @regroup(%x: tensor<0x24xf32>) -> tensor<0x3x4xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<0x24xf32> into tensor<0xf32>
  %again = tensor.expand_shape %flat [[0, 1]] output_shape [0, 12] : tensor<0xf32> into tensor<0x12xf32>
  %r = tensor.expand_shape %again [[0], [1, 2]] output_shape [0, 3, 4] : tensor<0x12xf32> into tensor<0x3x4xf32>
  return %r : tensor<0x3x4xf32>
}
