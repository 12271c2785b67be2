// What stands around the tensor code stays as it is.
// RUN: packsat opt %s --profile bytes --split-input-file 2> %t.summary | FileCheck %s
// RUN: FileCheck %s --check-prefix=SUMMARY < %t.summary

// The casts fold, and each tile is still computed into its slice of the loop's argument.
// CHECK-LABEL: @tiled_loop
// CHECK-NOT: tensor.cast
// CHECK: scf.for {{.*}} iter_args(%[[WHOLE:.*]] = %arg2)
// CHECK-NOT: tensor.cast
// CHECK: %[[TILE:.*]] = tensor.extract_slice %[[WHOLE]]
// CHECK-NOT: tensor.cast
// CHECK: %[[DONE:.*]] = linalg.matmul {{.*}} outs(%[[TILE]] : tensor<4x8xf32>)
// CHECK-NEXT: tensor.insert_slice %[[DONE]] into %[[WHOLE]]
!whole = tensor<16x8xf32>
!tile = tensor<4x8xf32>
!loose = tensor<?x8xf32>
func.func @tiled_loop(%a: !whole, %b: tensor<8x8xf32>, %c: !whole) -> !whole {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %r = scf.for %row = %c0 to %c16 step %c4 iter_args(%sum = %c) -> !whole {
    %x = tensor.extract_slice %a[%row, 0] [4, 8] [1, 1] : !whole to !tile
    %y = tensor.extract_slice %sum[%row, 0] [4, 8] [1, 1] : !whole to !tile
    %lhs = tensor.cast %x : !tile to !loose
    %init = tensor.cast %y : !tile to !loose
    %m = linalg.matmul ins(%lhs, %b : !loose, tensor<8x8xf32>) outs(%init : !loose) -> !loose
    %next = tensor.insert_slice %m into %sum[%row, 0] [%c4, 8] [1, 1] : !loose into !whole
    scf.yield %next : !whole
  }
  return %r : !whole
}

// -----
// The cast would make the assert always true, and the division must wait for it.
// CHECK-LABEL: @guarded
// CHECK-NOT: {{tensor.cast|linalg}}
// CHECK: tensor.dim %arg0
// CHECK-NOT: {{tensor.cast|linalg}}
// CHECK: cf.assert {{.*}}"four elements"
// CHECK: linalg.div
!t = tensor<4xi32>
func.func @guarded(%x: tensor<?xi32>, %y: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %x, %c0 : tensor<?xi32>
  %fits = arith.cmpi eq, %size, %c4 : index
  cf.assert %fits, "four elements"
  %known = tensor.cast %x : tensor<?xi32> to !t
  %r = linalg.div ins(%known, %y : !t, !t) outs(%y : !t) -> !t
  return %r : !t
}

// -----
// The transposes cancel on both sides of ops that packsat must keep.
// CHECK-LABEL: @annotated
// CHECK-SAME: %arg0: tensor<4x4xf32> {vendor.name = "x"}
// CHECK-SAME: attributes {vendor.entry}
// CHECK-NOT: linalg.transpose
// CHECK: %[[MAGIC:.*]] = "vendor.magic"(%arg0) {level = 3 : i64}
// CHECK-NOT: linalg.transpose
// CHECK: linalg.negf {vendor.tiles = [2, 2]} ins(%[[MAGIC]]
// SUMMARY: left alone: 2 of
// SUMMARY-NEXT: surroundings.mlir:[[@LINE+7]]:8: vendor.magic:
// SUMMARY-NEXT: tensor.cast: its sizes contradict each other
!t = tensor<4x4xf32>
func.func @annotated(%x: !t {vendor.name = "x"}) -> !t attributes {vendor.entry} {
  %e = tensor.empty() : !t
  %a = linalg.transpose ins(%x : !t) outs(%e : !t) permutation = [1, 0]
  %b = linalg.transpose ins(%a : !t) outs(%e : !t) permutation = [1, 0]
  %m = "vendor.magic"(%b) {level = 3} : (!t) -> !t
  %c = linalg.transpose ins(%m : !t) outs(%e : !t) permutation = [1, 0]
  %d = linalg.transpose ins(%c : !t) outs(%e : !t) permutation = [1, 0]
  %n = linalg.negf {vendor.tiles = [2, 2]} ins(%d : !t) outs(%e : !t) -> !t
  return %n : !t
}

// -----
// A cast that can only fail stays, to fail at run time.
// CHECK-LABEL: @impossible_cast
// CHECK: tensor.cast %arg0 : tensor<3xf32> to tensor<?xf32>
// CHECK: tensor.cast {{.*}} to tensor<4xf32>
func.func @impossible_cast(%x: tensor<3xf32>) -> tensor<4xf32> {
  %loose = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %wrong = tensor.cast %loose : tensor<?xf32> to tensor<4xf32>
  %n = linalg.negf ins(%wrong : tensor<4xf32>) outs(%wrong : tensor<4xf32>) -> tensor<4xf32>
  return %n : tensor<4xf32>
}
