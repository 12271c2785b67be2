// fires: prove/read-through prove/write-through
// options: prove
!t = tensor<3x3xf32>
func.func @transposed_sum(%x: tensor<2x3x3xf32>, %sum: !t) -> !t {
  %e = tensor.empty() : tensor<3x3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3x3xf32>) outs(%e : tensor<3x3x2xf32>) permutation = [2, 1, 0]
  %s = linalg.reduce { arith.addf } ins(%t : tensor<3x3x2xf32>) outs(%sum : !t) dimensions = [2]
  %r = linalg.transpose ins(%s : !t) outs(%sum : !t) permutation = [1, 0]
  return %r : !t
}

// -----
// An accumulator is read where it is written.
// spares: prove/read-through prove/write-through
// options: prove
!t = tensor<3x3xf32>
func.func @transposed_accumulator(%x: tensor<3x3x2xf32>, %sum: !t) -> !t {
  %t = linalg.transpose ins(%sum : !t) outs(%sum : !t) permutation = [1, 0]
  %s = linalg.reduce { arith.addf } ins(%x : tensor<3x3x2xf32>) outs(%t : !t) dimensions = [2]
  return %s : !t
}

// -----
// fires: prove/order-sum
// options: prove reorder
func.func @sum_by_columns(%x: tensor<2x3xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %e = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %s = linalg.reduce { arith.addf } ins(%t : tensor<3x2xf32>) outs(%sum : tensor<f32>) dimensions = [0, 1]
  return %s : tensor<f32>
}

// -----
// spares: prove/order-sum
// options: prove
func.func @exact_sum_by_columns(%x: tensor<2x3xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %e = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %s = linalg.reduce { arith.addf } ins(%t : tensor<3x2xf32>) outs(%sum : tensor<f32>) dimensions = [0, 1]
  return %s : tensor<f32>
}

// -----
// Horner's scheme ends in an addition, but its order matters.
// spares: prove/order-sum
// options: prove reorder
func.func @polynomial_by_columns(%x: tensor<2x3xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %two = arith.constant 2.0 : f32
  %e = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %s = linalg.reduce ins(%t : tensor<3x2xf32>) outs(%sum : tensor<f32>) dimensions = [0, 1] (%a: f32, %total: f32) {
    %scaled = arith.mulf %total, %two : f32
    %next = arith.addf %scaled, %a : f32
    linalg.yield %next : f32
  }
  return %s : tensor<f32>
}

// -----
// fires: prove/unpad-sum
// options: prove reorder
func.func @both_padded(%x: tensor<3xf32>, %y: tensor<3xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[0] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<3xf32> to tensor<4xf32>
  %q = tensor.pad %y low[0] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<3xf32> to tensor<4xf32>
  %r = linalg.dot ins(%p, %q : tensor<4xf32>, tensor<4xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----
// Zero times the other factor's last element may be NaN, and ones add up. The graph may gain unused slices.
// options: prove reorder
func.func @not_both_zeros(%x: tensor<3xf32>, %y: tensor<4xf32>, %sum: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %p = tensor.pad %x low[0] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<3xf32> to tensor<4xf32>
  %q = tensor.pad %x low[0] high[1] { ^bb0(%i: index): tensor.yield %one : f32 } : tensor<3xf32> to tensor<4xf32>
  %n = linalg.negf ins(%x : tensor<3xf32>) outs(%x : tensor<3xf32>) -> tensor<3xf32>
  %u = tensor.pad %n low[0] high[1] { ^bb0(%i: index): tensor.yield %one : f32 } : tensor<3xf32> to tensor<4xf32>
  %a = linalg.dot ins(%p, %y : tensor<4xf32>, tensor<4xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  %b = linalg.dot ins(%q, %u : tensor<4xf32>, tensor<4xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}

// -----
// The padded term turns a sum of -0.0 into 0.0.
// spares: prove/unpad-sum
// options: prove
func.func @exactly_padded(%x: tensor<3xf32>, %y: tensor<3xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %x low[0] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<3xf32> to tensor<4xf32>
  %q = tensor.pad %y low[0] high[1] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<3xf32> to tensor<4xf32>
  %r = linalg.dot ins(%p, %q : tensor<4xf32>, tensor<4xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----
// fires: prove/slice-across-tiles
// options: prove
func.func @part_of_a_tile(%x: tensor<2x3x4xf32>) -> tensor<3x7xf32> {
  %e = tensor.empty() : tensor<3x2x4xf32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xf32>) outs(%e : tensor<3x2x4xf32>) {
  ^bb0(%a: f32, %unused: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<3x2x4xf32>
  %rows = tensor.collapse_shape %t [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %r = tensor.extract_slice %rows[0, 0] [3, 7] [1, 1] : tensor<3x8xf32> to tensor<3x7xf32>
  return %r : tensor<3x7xf32>
}

// -----
// A slice of whole tiles goes ahead as it is.
// spares: prove/slice-across-tiles
// options: prove
func.func @whole_tile(%x: tensor<2x3x4xf32>) -> tensor<3x4xf32> {
  %e = tensor.empty() : tensor<3x2x4xf32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xf32>) outs(%e : tensor<3x2x4xf32>) {
  ^bb0(%a: f32, %unused: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  } -> tensor<3x2x4xf32>
  %rows = tensor.collapse_shape %t [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %r = tensor.extract_slice %rows[0, 0] [3, 4] [1, 1] : tensor<3x8xf32> to tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
