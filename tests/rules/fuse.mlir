// (x + y) - x is not y.
// fires: fuse/elementwise
// spares: fuse/broadcast fuse/through-permute fuse/concat fuse/hoist
!t = tensor<2x3xf32>
func.func @chain(%x: !t, %y: !t) -> !t {
  %a = linalg.add ins(%x, %y : !t, !t) outs(%x : !t) -> !t
  %b = linalg.sub ins(%a, %x : !t, !t) outs(%x : !t) -> !t
  return %b : !t
}

// -----
// The producer's index follows its own loops, which the consumer visits transposed.
// fires: fuse/through-permute
func.func @index_through_transpose(%x: tensor<2x3xindex>, %y: tensor<3x2xindex>) -> tensor<3x2xindex> {
  %g = linalg.map ins(%x : tensor<2x3xindex>) outs(%x : tensor<2x3xindex>) (%a: index, %o: index) {
    %j = linalg.index 1 : index
    %s = arith.addi %a, %j : index
    linalg.yield %s : index
  }
  %t = linalg.transpose ins(%g : tensor<2x3xindex>) outs(%y : tensor<3x2xindex>) permutation = [1, 0]
  %r = linalg.map { arith.subi } ins(%t, %y : tensor<3x2xindex>, tensor<3x2xindex>) outs(%y : tensor<3x2xindex>)
  return %r : tensor<3x2xindex>
}

// -----
// A sum is not elementwise, and an accumulator is not an input.
// spares: fuse/elementwise fuse/through-permute
!t = tensor<3x3xf32>
func.func @around_sums(%x: tensor<3x3x2xf32>, %y: !t, %z: !t) -> (!t, !t) {
  %start = linalg.negf ins(%y : !t) outs(%y : !t) -> !t
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<3x3x2xf32>) outs(%start : !t) dimensions = [2]
  %a = linalg.abs ins(%sum : !t) outs(%y : !t) -> !t
  %other = linalg.reduce { arith.addf } ins(%x : tensor<3x3x2xf32>) outs(%z : !t) dimensions = [2]
  %t = linalg.transpose ins(%other : !t) outs(%y : !t) permutation = [1, 0]
  %b = linalg.abs ins(%t : !t) outs(%y : !t) -> !t
  return %a, %b : !t, !t
}

// -----
// spares: fuse/elementwise
!t = tensor<4xf32>
func.func @shared_producer(%x: !t) -> (!t, !t) {
  %e = linalg.exp ins(%x : !t) outs(%x : !t) -> !t
  %n = linalg.negf ins(%e : !t) outs(%x : !t) -> !t
  return %e, %n : !t, !t
}

// -----
// One cheap instruction may run twice.
// fires: fuse/elementwise
!t = tensor<2x3xf32>
func.func @bias(%x: !t, %bias: tensor<3xf32>) -> !t {
  %n = linalg.negf ins(%bias : tensor<3xf32>) outs(%bias : tensor<3xf32>) -> tensor<3xf32>
  %b = linalg.broadcast ins(%n : tensor<3xf32>) outs(%x : !t) dimensions = [0]
  %r = linalg.add ins(%x, %b : !t, !t) outs(%x : !t) -> !t
  return %r : !t
}

// -----
// A broadcast accumulator differs from row to row once the sum has begun.
// spares: fuse/broadcast
!t = tensor<2x3xf32>
func.func @broadcast_accumulator(%x: !t, %w: tensor<3x3xf32>, %bias: tensor<3xf32>) -> !t {
  %b = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%x : !t) dimensions = [0]
  %r = linalg.matmul ins(%x, %w : !t, tensor<3x3xf32>) outs(%b : !t) -> !t
  return %r : !t
}

// -----
// fires: fuse/broadcast
// options: tile=2x2x2
!t = tensor<2x4x4xf32>
func.func @broadcast_batch(%x: !t, %w: tensor<4x4xf32>, %sum: !t) -> !t {
  %b = linalg.broadcast ins(%w : tensor<4x4xf32>) outs(%x : !t) dimensions = [0]
  %r = linalg.batch_matmul ins(%x, %b : !t, !t) outs(%sum : !t) -> !t
  return %r : !t
}

// -----
// The rotation of a rotary embedding.
// fires: fuse/concat fuse/slice
!half = tensor<3x2xf32>
!t = tensor<3x4xf32>
func.func @swapped_halves(%x: !t, %y: !t) -> !t {
  %low = tensor.extract_slice %x[0, 0] [3, 2] [1, 1] : !t to !half
  %high = tensor.extract_slice %x[0, 2] [3, 2] [1, 1] : !t to !half
  %n = linalg.negf ins(%high : !half) outs(%high : !half) -> !half
  %c = tensor.concat dim(1) %n, %low : (!half, !half) -> !t
  %r = linalg.mul ins(%c, %y : !t, !t) outs(%y : !t) -> !t
  return %r : !t
}

// -----
// spares: fuse/concat
!t = tensor<6xf32>
func.func @unequal_pieces(%x: tensor<2xf32>, %y: tensor<4xf32>) -> !t {
  %c = tensor.concat dim(0) %x, %y : (tensor<2xf32>, tensor<4xf32>) -> !t
  %r = linalg.negf ins(%c : !t) outs(%c : !t) -> !t
  return %r : !t
}

// -----
// The scale of a batch norm.
// fires: fuse/hoist
// options: constant-args=1
!t = tensor<4x3xf32>
func.func @root_of_weights(%x: !t, %variance: tensor<3xf32>) -> !t {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]} ins(%x, %variance : !t, tensor<3xf32>) outs(%x : !t) {
  ^bb0(%a: f32, %v: f32, %o: f32):
    %size = math.absf %v : f32
    %root = math.sqrt %size : f32
    %m = arith.mulf %a, %root : f32
    linalg.yield %m : f32
  } -> !t
  return %r : !t
}

// -----
// With no rows the program divides nothing, so the weights may be zeros.
// spares: fuse/hoist
// options: constant-args=1
// inputs: 0x3xi32
// inputs: 2x3xi32, 3xi32=1..9
!t = tensor<?x3xi32>
func.func @quotient_of_weights(%x: !t, %w: tensor<3xi32>) -> !t {
  %hundred = arith.constant 100 : i32
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]} ins(%x, %w : !t, tensor<3xi32>) outs(%x : !t) {
  ^bb0(%a: i32, %v: i32, %o: i32):
    %q = arith.divsi %hundred, %v : i32
    %m = arith.muli %a, %q : i32
    linalg.yield %m : i32
  } -> !t
  return %r : !t
}

// -----
// fires: fuse/slice-into-contraction
// options: tile=2x2x2
!t = tensor<4x4xf32>
func.func @query_and_key(%both: tensor<4x8xf32>, %sum: !t) -> !t {
  %q = tensor.extract_slice %both[0, 0] [4, 4] [1, 1] : tensor<4x8xf32> to !t
  %k = tensor.extract_slice %both[0, 4] [4, 4] [1, 1] : tensor<4x8xf32> to !t
  %r = linalg.matmul ins(%q, %k : !t, !t) outs(%sum : !t) -> !t
  return %r : !t
}

// -----
// Windows that are not among the equal parts: out of step, strided, or anywhere.
// spares: fuse/slice fuse/slice-into-contraction
// inputs: _, _, 4
!t = tensor<4x4xf32>
func.func @other_windows(%x: tensor<4x8xf32>, %sum: !t, %at: index) -> (!t, !t) {
  %shifted = tensor.extract_slice %x[0, 1] [4, 4] [1, 1] : tensor<4x8xf32> to !t
  %strided = tensor.extract_slice %x[0, 0] [4, 4] [1, 2] : tensor<4x8xf32> to !t
  %anywhere = tensor.extract_slice %x[0, %at] [4, 4] [1, 1] : tensor<4x8xf32> to !t
  %m = linalg.matmul ins(%shifted, %strided : !t, !t) outs(%sum : !t) -> !t
  %a = linalg.add ins(%shifted, %anywhere : !t, !t) outs(%sum : !t) -> !t
  return %m, %a : !t, !t
}

// -----
// fires: fuse/transposed-input fuse/transposed-output
func.func @transposed_all_round(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>, %sum: tensor<2x4xf32>) -> tensor<4x2xf32> {
  %e = tensor.empty() : tensor<3x4xf32>
  %t = linalg.transpose ins(%b : tensor<4x3xf32>) outs(%e : tensor<3x4xf32>) permutation = [1, 0]
  %m = linalg.matmul ins(%a, %t : tensor<2x3xf32>, tensor<3x4xf32>) outs(%sum : tensor<2x4xf32>) -> tensor<2x4xf32>
  %d = tensor.empty() : tensor<4x2xf32>
  %r = linalg.transpose ins(%m : tensor<2x4xf32>) outs(%d : tensor<4x2xf32>) permutation = [1, 0]
  return %r : tensor<4x2xf32>
}

// -----
// An accumulator is read where it is written.
// spares: fuse/transposed-input fuse/transposed-output
!t = tensor<3x3xf32>
func.func @transposed_accumulator(%a: !t, %b: !t, %sum: !t) -> !t {
  %t = linalg.transpose ins(%sum : !t) outs(%a : !t) permutation = [1, 0]
  %m = linalg.matmul ins(%a, %b : !t, !t) outs(%t : !t) -> !t
  return %m : !t
}

// -----
// fires: fuse/pad
!t = tensor<2x4x2xf32>
func.func @halo(%x: !t, %bias: tensor<4xf32>, %v: f32) -> tensor<5x5x2xf32> {
  %b = linalg.broadcast ins(%bias : tensor<4xf32>) outs(%x : !t) dimensions = [0, 2]
  %s = linalg.add ins(%x, %b : !t, !t) outs(%x : !t) -> !t
  %p = tensor.pad %s low[1, 0, 0] high[2, 1, 0] { ^bb0(%i: index, %j: index, %k: index): tensor.yield %v : f32 } : !t to tensor<5x5x2xf32>
  return %p : tensor<5x5x2xf32>
}

// -----
// A sum cannot choose its padding as it goes, and an index would count the padding.
// spares: fuse/pad
!t = tensor<3xindex>
func.func @halo_of_others(%x: tensor<3x2xindex>, %y: !t) -> (tensor<5xindex>, tensor<5xindex>) {
  %v = arith.constant 7 : index
  %sum = linalg.reduce { arith.addi } ins(%x : tensor<3x2xindex>) outs(%y : !t) dimensions = [1]
  %p = tensor.pad %sum low[1] high[1] { ^bb0(%i: index): tensor.yield %v : index } : !t to tensor<5xindex>
  %count = linalg.map ins(%y : !t) outs(%y : !t) (%a: index, %o: index) {
    %i = linalg.index 0 : index
    %s = arith.addi %a, %i : index
    linalg.yield %s : index
  }
  %q = tensor.pad %count low[1] high[1] { ^bb0(%i: index): tensor.yield %v : index } : !t to tensor<5xindex>
  return %p, %q : tensor<5xindex>, tensor<5xindex>
}

// -----
// A concat reads slices too, but has no loops to read them in.
// spares: fuse/slice
!half = tensor<2xf32>
func.func @slices_into_concat(%x: tensor<4xf32>) -> tensor<4xf32> {
  %low = tensor.extract_slice %x[0] [2] [1] : tensor<4xf32> to !half
  %high = tensor.extract_slice %x[2] [2] [1] : tensor<4xf32> to !half
  %c = tensor.concat dim(0) %high, %low : (!half, !half) -> tensor<4xf32>
  return %c : tensor<4xf32>
}

// -----
// fires: fuse/repeat
!t = tensor<4xf32>
func.func @cheap_and_shared(%x: !t) -> (!t, !t) {
  %n = linalg.negf ins(%x : !t) outs(%x : !t) -> !t
  %a = linalg.ceil ins(%n : !t) outs(%x : !t) -> !t
  %b = linalg.floor ins(%n : !t) outs(%x : !t) -> !t
  return %a, %b : !t, !t
}

// -----
// spares: fuse/repeat
!t = tensor<4xf32>
func.func @dear_and_shared(%x: !t) -> (!t, !t) {
  %n = linalg.exp ins(%x : !t) outs(%x : !t) -> !t
  %a = linalg.ceil ins(%n : !t) outs(%x : !t) -> !t
  %b = linalg.floor ins(%n : !t) outs(%x : !t) -> !t
  return %a, %b : !t, !t
}

// -----
// fires: fuse/extract
// inputs: _, 1
!t = tensor<2x3xf32>
func.func @one_element(%x: !t, %row: index) -> f32 {
  %c2 = arith.constant 2 : index
  %n = linalg.negf ins(%x : !t) outs(%x : !t) -> !t
  %element = tensor.extract %n[%row, %c2] : !t
  return %element : f32
}

// -----
// The element depends on its position, or lies elsewhere in the source.
// spares: fuse/extract
// inputs: _, _, 2
!t = tensor<3xi64>
func.func @element_by_position(%x: !t, %y: tensor<6xi64>, %at: index) -> (i64, i64) {
  %g = linalg.map ins(%x : !t) outs(%x : !t) (%a: i64, %o: i64) {
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i64
    %s = arith.addi %a, %n : i64
    linalg.yield %s : i64
  }
  %h = linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
       ins(%y : tensor<6xi64>) outs(%x : !t) {
  ^bb0(%a: i64, %o: i64):
    %s = arith.addi %a, %a : i64
    linalg.yield %s : i64
  } -> !t
  %first = tensor.extract %g[%at] : !t
  %second = tensor.extract %h[%at] : !t
  return %first, %second : i64, i64
}

// -----
// A sum that read its broadcast start in place would forget its total at every step.
// spares: fuse/broadcast
!t = tensor<2x3xf32>
func.func @broadcast_start_of_sum(%x: tensor<2x3x2xf32>, %start: tensor<3xf32>) -> !t {
  %e = tensor.empty() : !t
  %b = linalg.broadcast ins(%start : tensor<3xf32>) outs(%e : !t) dimensions = [0]
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x3x2xf32>) outs(%b : !t) dimensions = [2]
  return %r : !t
}
