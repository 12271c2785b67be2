// Splitting a softmax lets its steps run packed, but reorders its sum.
// RUN: packsat opt %s --profile bytes | FileCheck %s --check-prefix=FREE --implicit-check-not=linalg.softmax
// RUN: packsat opt %s --profile bytes --exact | FileCheck %s --check-prefix=EXACT

// FREE: math.exp
// EXACT: linalg.softmax
!packed = tensor<4x4x8x8xf32>
!plain = tensor<32x32xf32>
func.func @softmax(%x: !packed) -> !packed {
  %e = tensor.empty() : !plain
  %u = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %e : !packed -> !plain
  %s = linalg.softmax dimension(1) ins(%u : !plain) outs(%e : !plain) -> !plain
  %p = linalg.pack %s inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %x : !plain -> !packed
  return %p : !packed
}
