// fires: fill/permute fill/slice
func.func @unpack_of_fill(%v: f32) -> tensor<5x3xf32> {
  %e = tensor.empty() : tensor<2x2x3x2xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
  %d = tensor.empty() : tensor<5x3xf32>
  %u = linalg.unpack %f inner_dims_pos = [0, 1] inner_tiles = [3, 2] into %d : tensor<2x2x3x2xf32> -> tensor<5x3xf32>
  return %u : tensor<5x3xf32>
}

// -----
// Both sizes are wanted, so the smaller fill may be a slice of the larger.
// fires: fill/pad
// inputs: 3, 2
// inputs: 0, 1
// inputs: 2, 0
func.func @pad_of_fill(%size: index, %low: index, %v: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %e = tensor.empty(%size) : tensor<?xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %p = tensor.pad %f low[%low] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<?xf32> to tensor<?xf32>
  return %f, %p : tensor<?xf32>, tensor<?xf32>
}

// -----
// Zeros of different signs are different values.
// spares: fill/pad fill/permute fill/slice
func.func @pack_with_other_zero() -> tensor<4xf32> {
  %minus = arith.constant -0.0 : f32
  %f = arith.constant dense<0.0> : tensor<3x2xf32>
  %e = tensor.empty() : tensor<2x2x2xf32>
  %p = linalg.pack %f padding_value(%minus : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xf32> -> tensor<2x2x2xf32>
  %c = tensor.collapse_shape %p [[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>
  %s = tensor.extract_slice %c[3] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// -----
// A pad gives an undefined tensor a border that is defined.
// spares: fill/pad
func.func @pad_of_empty(%v: f32) -> tensor<5xf32> {
  %e = tensor.empty() : tensor<3xf32>
  %p = tensor.pad %e low[1] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to tensor<5xf32>
  return %p : tensor<5xf32>
}

// -----
// fires: fill/insert
func.func @insert_of_same_fill() -> tensor<7xi32> {
  %small = arith.constant dense<3> : tensor<3xi32>
  %large = arith.constant dense<3> : tensor<7xi32>
  %i = tensor.insert_slice %small into %large[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  return %i : tensor<7xi32>
}

// -----
// The values differ, and a pad cannot leave gaps.
// spares: fill/insert fill/insert-is-pad
func.func @strided_insert_of_other_fill() -> tensor<7xf32> {
  %small = arith.constant dense<0.0> : tensor<3xf32>
  %large = arith.constant dense<-0.0> : tensor<7xf32>
  %i = tensor.insert_slice %small into %large[1] [3] [2] : tensor<3xf32> into tensor<7xf32>
  return %i : tensor<7xf32>
}

// -----
// fires: fill/insert-is-pad
// inputs: _, 0
// inputs: _, 2
func.func @insert_into_fill(%x: tensor<2xf32>, %at: index) -> tensor<3x4xf32> {
  %f = arith.constant dense<1.5> : tensor<3x4xf32>
  %i = tensor.insert_slice %x into %f[1, %at] [1, 2] [1, 1] : tensor<2xf32> into tensor<3x4xf32>
  return %i : tensor<3x4xf32>
}

// -----
// A pad would have to write what the program leaves unwritten.
// spares: fill/insert-is-pad
func.func @insert_into_empty(%x: tensor<2xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %i = tensor.insert_slice %x into %e[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %i : tensor<4xf32>
}

// -----
// fires: fill/concat
!t = tensor<2x3xf32>
func.func @concat_with_fills(%x: !t) -> (tensor<2x9xf32>, tensor<4x3xf32>) {
  %f = arith.constant dense<2.0> : !t
  %pad = tensor.concat dim(1) %f, %x, %f : (!t, !t, !t) -> tensor<2x9xf32>
  %fill = tensor.concat dim(0) %f, %f : (!t, !t) -> tensor<4x3xf32>
  return %pad, %fill : tensor<2x9xf32>, tensor<4x3xf32>
}

// -----
// Two scalars, or two tensors, are too many for a pad.
// spares: fill/concat
!t = tensor<2xf32>
func.func @concat_with_different_fills(%x: !t, %y: !t) -> (tensor<6xf32>, tensor<6xf32>) {
  %plus = arith.constant dense<0.0> : !t
  %minus = arith.constant dense<-0.0> : !t
  %a = tensor.concat dim(0) %plus, %x, %minus : (!t, !t, !t) -> tensor<6xf32>
  %b = tensor.concat dim(0) %x, %plus, %y : (!t, !t, !t) -> tensor<6xf32>
  return %a, %b : tensor<6xf32>, tensor<6xf32>
}

// -----
// fires: fill/input
!t = tensor<2x3xf32>
func.func @filled_inputs(%x: !t, %v: f32) -> !t {
  %f = linalg.fill ins(%v : f32) outs(%x : !t) -> !t
  %zero = arith.constant dense<0.0> : !t
  %s = linalg.sub ins(%f, %x : !t, !t) outs(%x : !t) -> !t
  %r = linalg.add ins(%s, %zero : !t, !t) outs(%x : !t) -> !t
  return %r : !t
}

// -----
// The filled input alone bounds the sum.
// fires: fill/input
// inputs: 3
// inputs: 0
func.func @sum_of_fill(%size: index, %v: i32, %sum: tensor<i32>) -> tensor<i32> {
  %e = tensor.empty(%size) : tensor<?xi32>
  %f = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %r = linalg.reduce { arith.addi } ins(%f : tensor<?xi32>) outs(%sum : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}

// -----
// An accumulator starts as a fill but does not stay one.
// spares: fill/input
func.func @filled_accumulator(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %f = arith.constant dense<1.0> : tensor<2xf32>
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x3xf32>) outs(%f : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

// -----
// There is no undefined scalar to read.
// spares: fill/input
!t = tensor<3xf32>
func.func @undefined_input(%x: !t) -> !t {
  %e = tensor.empty() : !t
  %r = linalg.add ins(%x, %e : !t, !t) outs(%e : !t) -> !t
  return %r : !t
}

// -----
// fires: fill/insert-of-pad
func.func @padded_into_padding(%x: tensor<2xf32>, %y: tensor<2xf32>, %v: f32) -> tensor<9xf32> {
  %base = tensor.pad %y low[0] high[7] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<9xf32>
  %p = tensor.pad %x low[1] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<4xf32>
  %i = tensor.insert_slice %p into %base[3] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %i : tensor<9xf32>
}

// -----
// The padding overwrites an element of the base, or differs from what the base holds.
// spares: fill/insert-of-pad
!t = tensor<9xf32>
func.func @padding_overwrites(%x: tensor<2xf32>, %y: tensor<2xf32>, %v: f32, %w: f32) -> (!t, !t) {
  %base = tensor.pad %y low[0] high[7] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to !t
  %p = tensor.pad %x low[1] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<4xf32>
  %a = tensor.insert_slice %p into %base[1] [4] [1] : tensor<4xf32> into !t
  %q = tensor.pad %x low[1] high[1] { ^bb0(%i: index): tensor.yield %w : f32 } : tensor<2xf32> to tensor<4xf32>
  %b = tensor.insert_slice %q into %base[3] [4] [1] : tensor<4xf32> into !t
  return %a, %b : !t, !t
}
