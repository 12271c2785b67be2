// Where nothing is laid out, no layout starts.
// spares: layout/start-source layout/start-pinned layout/start-permute layout/start-generic layout/start-concat
// spares: layout/start-insert layout/start-slice layout/start-pad layout/own-view layout/view layout/native-box
// spares: layout/bridge
func.func @only_dead_work(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %e = tensor.empty() : tensor<3x2xf32>
  %n = linalg.negf ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  %t = linalg.transpose ins(%n : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  return %e : tensor<3x2xf32>
}

// -----
// fires: layout/cancel
// inputs: 3x2x4xf32
// inputs: 0x2x4xf32
!packed = tensor<?x2x4xf32>
func.func @round_trip(%x: !packed) -> !packed {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tiles = tensor.dim %x, %c0 : !packed
  %rows = arith.muli %tiles, %c4 : index
  %e = tensor.empty(%rows) : tensor<?x2xf32>
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : !packed -> tensor<?x2xf32>
  %p = linalg.pack %u inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<?x2xf32> -> !packed
  return %p : !packed
}

// -----
// The unpack drops part of a tile, and the pack fills it differently.
// fires: layout/start-source layout/start-permute layout/start-slice layout/start-pad layout/view layout/own-view
// fires: layout/crop layout/undo-pad layout/mask layout/pack layout/unpack layout/undo-permute
// fires: layout/forget-result layout/permute-result
// spares: layout/cancel
!packed = tensor<2x3x4xf32>
func.func @partial_round_trip(%x: !packed, %v: f32) -> !packed {
  %e = tensor.empty() : tensor<7x3xf32>
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : !packed -> tensor<7x3xf32>
  %p = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<7x3xf32> -> !packed
  return %p : !packed
}

// -----
// The padding becomes 2 - 3.
// fires: layout/sink-permute layout/sink-pad
!plain = tensor<3x2xf32>
!packed = tensor<2x2x2xf32>
func.func @packed_alike(%x: !plain, %y: !plain) -> !packed {
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %e = tensor.empty() : !packed
  %p = linalg.pack %x padding_value(%two : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : !plain -> !packed
  %q = linalg.pack %y padding_value(%three : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : !plain -> !packed
  %r = linalg.sub ins(%p, %q : !packed, !packed) outs(%e : !packed) -> !packed
  return %r : !packed
}

// -----
// The same types, but other tiles.
// spares: layout/sink-permute
!plain = tensor<3x4xf32>
!packed = tensor<2x2x2x2xf32>
func.func @packed_differently(%x: !plain, %y: !plain) -> !packed {
  %v = arith.constant 2.0 : f32
  %e = tensor.empty() : !packed
  %p = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : !plain -> !packed
  %q = linalg.pack %y padding_value(%v : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %e : !plain -> !packed
  %r = linalg.sub ins(%p, %q : !packed, !packed) outs(%e : !packed) -> !packed
  return %r : !packed
}

// -----
// The index tells packed positions.
// spares: layout/sink-permute layout/sink-pad
!packed = tensor<2x2x2xindex>
func.func @index_of_packed(%x: tensor<3x2xindex>) -> !packed {
  %v = arith.constant 2 : index
  %e = tensor.empty() : !packed
  %p = linalg.pack %x padding_value(%v : index) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xindex> -> !packed
  %flat = tensor.collapse_shape %p [[0, 1, 2]] : !packed into tensor<8xindex>
  %g = linalg.map ins(%flat : tensor<8xindex>) outs(%flat : tensor<8xindex>) (%a: index, %o: index) {
    %i = linalg.index 0 : index
    %s = arith.addi %a, %i : index
    linalg.yield %s : index
  }
  %r = tensor.expand_shape %g [[0, 1, 2]] output_shape [2, 2, 2] : tensor<8xindex> into !packed
  return %r : !packed
}

// -----
// The pads lie on different sides, or hold a value that is not known.
// spares: layout/sink-pad
!t = tensor<4xf32>
func.func @padded_differently(%x: tensor<3xf32>, %any: f32) -> (!t, !t) {
  %v = arith.constant 2.0 : f32
  %low = tensor.pad %x low[1] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to !t
  %high = tensor.pad %x low[0] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to !t
  %a = linalg.sub ins(%low, %high : !t, !t) outs(%low : !t) -> !t
  %unknown = tensor.pad %x low[1] high[0] { ^bb0(%i: index): tensor.yield %any : f32 } : tensor<3xf32> to !t
  %b = linalg.negf ins(%unknown : !t) outs(%low : !t) -> !t
  return %a, %b : !t, !t
}

// -----
// Padding that starts before the source is no tile's padding.
// spares: layout/crop layout/undo-pad layout/mask layout/pad-result layout/pad-operand layout/pack layout/unpack
// spares: layout/pad-before-permute layout/pad-after-permute
// spares: layout/own-forget layout/forget-result layout/forget-operand layout/native-forget
func.func @low_padding(%x: tensor<2x3x4xf32>, %v: f32) -> tensor<2x3x4xf32> {
  %e = tensor.empty() : tensor<8x3xf32>
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<2x3x4xf32> -> tensor<8x3xf32>
  %s = tensor.extract_slice %u[1, 0] [7, 3] [1, 1] : tensor<8x3xf32> to tensor<7x3xf32>
  %n = linalg.negf ins(%s : tensor<7x3xf32>) outs(%s : tensor<7x3xf32>) -> tensor<7x3xf32>
  %l = tensor.pad %n low[1, 0] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<7x3xf32> to tensor<8x3xf32>
  %p = linalg.pack %l inner_dims_pos = [0] inner_tiles = [4] into %x : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return %p : tensor<2x3x4xf32>
}

// -----
// With one layout there is none to carry.
// spares: layout/undo-permute layout/repack layout/permute-result layout/permute-operand
func.func @one_layout(%x: tensor<2x3xf32>) -> tensor<2x6xf32> {
  %n = linalg.negf ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = tensor.concat dim(1) %n, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  return %c : tensor<2x6xf32>
}

// -----
// exp(0) is not 0, so the padding needs a mask; 0 * 0 needs none; -(0) has the wrong sign.
// fires: layout/start-generic layout/pad-result layout/permute-result
!plain = tensor<3x3xf32>
!packed = tensor<2x2x2x2xf32>
func.func @pack_of_elementwise(%x: !plain) -> (!packed, !packed, !packed) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !packed
  %exp = linalg.exp ins(%x : !plain) outs(%x : !plain) -> !plain
  %square = linalg.mul ins(%x, %x : !plain, !plain) outs(%x : !plain) -> !plain
  %minus = linalg.negf ins(%x : !plain) outs(%x : !plain) -> !plain
  %a = linalg.pack %exp padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : !plain -> !packed
  %b = linalg.pack %square padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : !plain -> !packed
  %c = linalg.pack %minus padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e : !plain -> !packed
  return %a, %b, %c : !packed, !packed, !packed
}

// -----
// The bias is not zero in the padded rows.
!plain = tensor<3x2xf32>
func.func @pack_of_biased(%x: !plain, %bias: tensor<2xf32>) -> tensor<2x2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %b = linalg.broadcast ins(%bias : tensor<2xf32>) outs(%x : !plain) dimensions = [0]
  %s = linalg.add ins(%x, %b : !plain, !plain) outs(%x : !plain) -> !plain
  %e = tensor.empty() : tensor<2x2x2xf32>
  %p = linalg.pack %s padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : !plain -> tensor<2x2x2xf32>
  return %p : tensor<2x2x2xf32>
}

// -----
// A select can give a defined value in the padding, and so can an op that reads nothing there.
// fires: layout/pad-result layout/own-forget
!plain = tensor<3x2xf32>
func.func @unspoiled_padding(%packed: tensor<2x2x2xf32>, %choice: tensor<2xi1>, %row: tensor<2xf32>) -> (!plain, tensor<2x2x2xf32>) {
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2x2xf32> -> !plain
  %bits = tensor.empty() : tensor<3x2xi1>
  %choices = linalg.broadcast ins(%choice : tensor<2xi1>) outs(%bits : tensor<3x2xi1>) dimensions = [0]
  %ones = arith.constant dense<1.0> : !plain
  %s = linalg.select ins(%choices, %x, %ones : tensor<3x2xi1>, !plain, !plain) outs(%e : !plain) -> !plain
  %rows = linalg.broadcast ins(%row : tensor<2xf32>) outs(%e : !plain) dimensions = [0]
  %zero = arith.constant 0.0 : f32
  %p = linalg.pack %rows padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [2] into %packed : !plain -> tensor<2x2x2xf32>
  return %s, %p : !plain, tensor<2x2x2xf32>
}

// -----
// Neither a divisor nor a position may come from the padding.
// spares: layout/pad-result layout/pad-operand
!plain = tensor<3x2xi32>
!packed = tensor<2x2x2xi32>
func.func @traps_on_padding(%packed: !packed, %table: tensor<2xi32>) -> (!packed, !packed) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : !packed -> !plain
  %quotients = linalg.map ins(%x : !plain) outs(%e : !plain) (%a: i32, %o: i32) {
    %odd = arith.ori %a, %one : i32
    %q = arith.divui %a, %odd : i32
    linalg.yield %q : i32
  }
  %entries = linalg.map ins(%x : !plain) outs(%e : !plain) (%a: i32, %o: i32) {
    %bit = arith.andi %a, %one : i32
    %at = arith.index_cast %bit : i32 to index
    %entry = tensor.extract %table[%at] : tensor<2xi32>
    linalg.yield %entry : i32
  }
  %p = linalg.pack %quotients padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [2] into %packed : !plain -> !packed
  %q = linalg.pack %entries padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [2] into %packed : !plain -> !packed
  return %p, %q : !packed, !packed
}

// -----
// Masking the terms of a sum comes too late for a division.
// spares: layout/pad-operand
!plain = tensor<3x2xi32>
func.func @sum_of_quotients(%packed: tensor<2x2x2xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2x2xi32> -> !plain
  %r = linalg.reduce ins(%x : !plain) outs(%start : tensor<2xi32>) dimensions = [0] (%a: i32, %s: i32) {
    %odd = arith.ori %a, %one : i32
    %q = arith.divui %a, %odd : i32
    %t = arith.addi %s, %q : i32
    linalg.yield %t : i32
  }
  return %r : tensor<2xi32>
}

// -----
// Each combiner has its own identity.
// fires: layout/pad-operand layout/permute-operand layout/forget-operand layout/native-forget
// inputs: 2x2x3xf32, 5
// inputs: 2x2x3xf32, 6
// inputs: 1x2x3xf32, 1
!plain = tensor<?x2xf32>
!t = tensor<2xf32>
func.func @reduce_over_padding(%packed: tensor<?x2x3xf32>, %rows: index, %start: !t) -> (!t, !t, !t) {
  %e = tensor.empty(%rows) : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [3] into %e : tensor<?x2x3xf32> -> !plain
  %sum = linalg.reduce { arith.addf } ins(%x : !plain) outs(%start : !t) dimensions = [0]
  %product = linalg.reduce { arith.mulf } ins(%x : !plain) outs(%start : !t) dimensions = [0]
  %least = linalg.reduce { arith.minimumf } ins(%x : !plain) outs(%start : !t) dimensions = [0]
  return %sum, %product, %least : !t, !t, !t
}

// -----
// The accumulator is halved at every step, or squared, so no term leaves it as it is.
!plain = tensor<3x2xf32>
!t = tensor<2xf32>
func.func @no_identity(%packed: tensor<2x2x2xf32>, %start: !t) -> (!t, !t, !t) {
  %half = arith.constant 0.5 : f32
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2x2xf32> -> !plain
  %decayed = linalg.reduce ins(%x : !plain) outs(%start : !t) dimensions = [0] (%a: f32, %s: f32) {
    %h = arith.mulf %s, %half : f32
    %t = arith.addf %a, %h : f32
    linalg.yield %t : f32
  }
  %grown = linalg.reduce ins(%x : !plain) outs(%start : !t) dimensions = [0] (%a: f32, %s: f32) {
    %g = arith.mulf %s, %a : f32
    %t = arith.addf %s, %g : f32
    linalg.yield %t : f32
  }
  %flipped = linalg.reduce ins(%x : !plain) outs(%start : !t) dimensions = [0] (%a: f32, %s: f32) {
    %t = arith.subf %a, %s : f32
    linalg.yield %t : f32
  }
  return %decayed, %grown, %flipped : !t, !t, !t
}

// -----
// fires: layout/pad-before-permute layout/pad-after-permute layout/repack
func.func @transpose_between(%packed: tensor<2x3x2xf32>, %v: f32) -> tensor<2x3x2xf32> {
  %e = tensor.empty() : tensor<3x3xf32>
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x3x2xf32> -> tensor<3x3xf32>
  %t = linalg.transpose ins(%x : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) permutation = [1, 0]
  %p = linalg.pack %t padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %packed : tensor<3x3xf32> -> tensor<2x3x2xf32>
  return %p : tensor<2x3x2xf32>
}

// -----
// Tiles of the channels cross ops that cut the rows. The halo is not the pack's padding.
// fires: layout/start-concat layout/start-insert layout/native-box layout/pad-operand layout/pad-result
!plain = tensor<2x3xf32>
func.func @through_boxes(%packed: tensor<2x2x2xf32>, %base: tensor<5x3xf32>, %halo: f32, %v: f32) -> tensor<2x6x2xf32> {
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x2x2xf32> -> !plain
  %c = tensor.concat dim(0) %x, %x : (!plain, !plain) -> tensor<4x3xf32>
  %i = tensor.insert_slice %c into %base[1, 0] [4, 3] [1, 1] : tensor<4x3xf32> into tensor<5x3xf32>
  %h = tensor.pad %i low[1, 0] high[0, 0] { ^bb0(%a: index, %b: index): tensor.yield %halo : f32 } : tensor<5x3xf32> to tensor<6x3xf32>
  %d = tensor.empty() : tensor<2x6x2xf32>
  %p = linalg.pack %h padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<6x3xf32> -> tensor<2x6x2xf32>
  return %p : tensor<2x6x2xf32>
}

// -----
// Padding between the pieces would end up in the middle.
// spares: layout/pad-result layout/pad-operand
!plain = tensor<3x2xf32>
func.func @concat_along_tiles(%packed: tensor<2x2x2xf32>, %v: f32) -> tensor<2x2x4xf32> {
  %e = tensor.empty() : !plain
  %x = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2x2xf32> -> !plain
  %c = tensor.concat dim(0) %x, %x : (!plain, !plain) -> tensor<6x2xf32>
  %d = tensor.empty() : tensor<2x2x4xf32>
  %p = linalg.pack %c padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<6x2xf32> -> tensor<2x2x4xf32>
  return %p : tensor<2x2x4xf32>
}

// -----
// fires: layout/start-pinned
!t = tensor<3xf32>
func.func @tagged(%x: !t) -> !t {
  %n = linalg.negf {tag = 1} ins(%x : !t) outs(%x : !t) -> !t
  return %n : !t
}

// -----
// Tiles travel from one matmul, through a softmax over padded columns, to the next.
// fires: contract/tile layout/pad-operand layout/mask layout/permute-operand layout/bridge
// options: tile=2x2x2 reorder
!t = tensor<3x3xf32>
func.func @attention(%q: !t, %k: !t, %v: !t) -> !t {
  %zeros = arith.constant dense<0.0> : !t
  %scores = linalg.matmul ins(%q, %k : !t, !t) outs(%zeros : !t) -> !t
  %weights = linalg.softmax dimension(1) ins(%scores : !t) outs(%q : !t) -> !t
  %r = linalg.matmul ins(%weights, %v : !t, !t) outs(%zeros : !t) -> !t
  return %r : !t
}

// -----
// fires: layout/permute-operand
// options: tile=2x2x2
!image = tensor<1x4x3xf32>
!pooled = tensor<1x2x3xf32>
func.func @pooling(%x: tensor<1x5x2xf32>, %filter: tensor<2x2x3xf32>, %sum: !image) -> !pooled {
  %c = linalg.conv_1d_nwc_wcf ins(%x, %filter : tensor<1x5x2xf32>, tensor<2x2x3xf32>) outs(%sum : !image) -> !image
  %window = tensor.empty() : tensor<2xf32>
  %lowest = arith.constant dense<0xFF800000> : !pooled
  %p = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%c, %window : !image, tensor<2xf32>) outs(%lowest : !pooled) -> !pooled
  return %p : !pooled
}

// -----
// The slices may keep nothing of a dimension of size 1, which no unpack can do.
// inputs: _, 0
// inputs: _, 1
func.func @cut_unit_dimension(%x: tensor<2x2x3xf32>, %n: index) -> (tensor<2x1x3x2xf32>, tensor<2x?x1x2xf32>) {
  %e = tensor.empty() : tensor<2x1x3x2xf32>
  %p = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<2x2x3xf32> -> tensor<2x1x3x2xf32>
  %s = tensor.extract_slice %p[0, 0, 0, 0] [2, %n, 3, 2] [1, 1, 1, 1] : tensor<2x1x3x2xf32> to tensor<2x?x3x2xf32>
  %t = tensor.extract_slice %s[0, 0, 0, 0] [2, %n, 1, 2] [1, 1, 1, 1] : tensor<2x?x3x2xf32> to tensor<2x?x1x2xf32>
  return %p, %t : tensor<2x1x3x2xf32>, tensor<2x?x1x2xf32>
}

// -----
// A sum of no terms leaves its start in the padding, and not junk.
// fires: layout/pad-result
// inputs: 3x0xf32
// inputs: 3x2xf32
func.func @padded_empty_sum(%x: tensor<3x?xf32>) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %e = tensor.empty() : tensor<3xf32>
  %start = linalg.fill ins(%one : f32) outs(%e : tensor<3xf32>) -> tensor<3xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<3x?xf32>) outs(%start : tensor<3xf32>) dimensions = [1]
  %p = tensor.pad %sum low[0] high[1] { ^bb0(%i: index): tensor.yield %one : f32 } : tensor<3xf32> to tensor<4xf32>
  return %p : tensor<4xf32>
}
