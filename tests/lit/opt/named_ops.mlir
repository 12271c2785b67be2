// Back ends match on names, so a rewritten op gets its name back.
// RUN: packsat opt %s --profile bytes --split-input-file | FileCheck %s

// CHECK-LABEL: @two_products
// CHECK-NOT: pack
// CHECK: linalg.mmt4d
// CHECK-NOT: pack
// CHECK: negf
// CHECK-NOT: pack
// CHECK: linalg.mmt4d
// CHECK-NOT: pack
!packed = tensor<2x2x4x4xf32>
!plain = tensor<8x8xf32>
func.func @two_products(%x: !packed, %w: !packed, %sum: !packed) -> !packed {
  %e = tensor.empty() : !plain
  %first = linalg.mmt4d ins(%x, %w : !packed, !packed) outs(%sum : !packed) -> !packed
  %u = linalg.unpack %first inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %e : !packed -> !plain
  %n = linalg.negf ins(%u : !plain) outs(%e : !plain) -> !plain
  %p = linalg.pack %n inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %x : !plain -> !packed
  %second = linalg.mmt4d ins(%p, %w : !packed, !packed) outs(%sum : !packed) -> !packed
  return %second : !packed
}

// -----
// CHECK-LABEL: @packs_around_matmul
// CHECK-NOT: linalg.{{(un)?}}pack
// CHECK: linalg.matmul
// CHECK-NOT: linalg.{{(un)?}}pack
!packed = tensor<2x2x4x4xf32>
!plain = tensor<8x8xf32>
func.func @packs_around_matmul(%x: !plain, %w: !plain, %sum: !plain) -> !plain {
  %e = tensor.empty() : !packed
  %a = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %e : !plain -> !packed
  %b = linalg.pack %w outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 4] into %e : !plain -> !packed
  %c = linalg.pack %sum inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %e : !plain -> !packed
  %m = linalg.mmt4d ins(%a, %b : !packed, !packed) outs(%c : !packed) -> !packed
  %r = linalg.unpack %m inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %x : !packed -> !plain
  return %r : !plain
}

// -----
// CHECK-LABEL: @channels_last_between
// CHECK-NOT: linalg.transpose
// CHECK: linalg.conv_2d_nhwc_hwcf
// CHECK-SAME: strides = dense<2>
// CHECK-NOT: linalg.transpose
!image = tensor<2x9x9x3xf32>
!first = tensor<2x3x9x9xf32>
!result = tensor<2x4x4x5xf32>
func.func @channels_last_between(%image: !image, %filter: tensor<3x3x3x5xf32>, %sum: !result) -> !result {
  %e = tensor.empty() : !first
  %there = linalg.transpose ins(%image : !image) outs(%e : !first) permutation = [0, 3, 1, 2]
  %n = linalg.negf ins(%there : !first) outs(%e : !first) -> !first
  %back = linalg.transpose ins(%n : !first) outs(%image : !image) permutation = [0, 2, 3, 1]
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
       ins(%back, %filter : !image, tensor<3x3x3x5xf32>) outs(%sum : !result) -> !result
  return %r : !result
}
