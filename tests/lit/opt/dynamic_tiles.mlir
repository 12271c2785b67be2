// RUN: packsat opt %s --profile bytes | FileCheck %s
// RUN: packsat diff %s --profile bytes --no-greedy | FileCheck %s --check-prefix=SAME
// SAME: 1 agree
!plain = tensor<?x?xf32>
!packed = tensor<?x?x?x?xf32>

// Each count of tiles ends up next to its tile.
// CHECK-LABEL: @transposed_pack
// CHECK-NOT: linalg.transpose
// CHECK: linalg.pack %arg0
// CHECK-SAME: inner_dims_pos = [1, 0]
// inputs: 5x7xf32, 7x5xf32, 4x2x2x3xf32, 2, 3
func.func @transposed_pack(%x: !plain, %turned: !plain, %tiles: !packed, %m: index, %n: index) -> !packed {
  %zero = arith.constant 0.0 : f32
  %t = linalg.transpose ins(%x : !plain) outs(%turned : !plain) permutation = [1, 0]
  %p = linalg.pack %t padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %tiles : !plain -> !packed
  return %p : !packed
}

// CHECK-LABEL: @transposed_unpack
// CHECK-NOT: linalg.transpose
// CHECK: linalg.unpack %arg0
// inputs: 2x4x3x2xf32, 4x2x2x3xf32, 7x5xf32, 2, 3
func.func @transposed_unpack(%x: !packed, %turned: !packed, %y: !plain, %m: index, %n: index) -> !plain {
  %t = linalg.transpose ins(%x : !packed) outs(%turned : !packed) permutation = [1, 0, 3, 2]
  %u = linalg.unpack %t inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %y : !packed -> !plain
  return %u : !plain
}

// An unpack drops less than a tile, so the pack makes as many tiles as there were.
// CHECK-LABEL: @round_trip
// CHECK-NEXT: return %arg0
// inputs: 4x2x2x3xf32, 8x6xf32, 2, 3
func.func @round_trip(%x: !packed, %y: !plain, %m: index, %n: index) -> !packed {
  %u = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %y : !packed -> !plain
  %p = linalg.pack %u inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %x : !plain -> !packed
  return %p : !packed
}

// Only the padding changes, and positions say where it is.
// CHECK-LABEL: @repadded
// CHECK-NOT: xi1>
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<?x?x?x?xf32>)
// CHECK-NOT: linalg.{{generic|pack}}
// inputs: 4x2x2x3xf32, 7x5xf32, 2, 3, _
func.func @repadded(%x: !packed, %y: !plain, %m: index, %n: index, %v: f32) -> !packed {
  %u = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %y : !packed -> !plain
  %p = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %x : !plain -> !packed
  return %p : !packed
}
