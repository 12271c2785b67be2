// A pack crosses an expand, and meets an unpack through a collapse.
// fires: reshape/same-elements layout/cancel
func.func @packs_meet(%x: tensor<6x2x4xf32>) -> tensor<2x3x2x4xf32> {
  %e = tensor.empty() : tensor<6x8xf32>
  %u = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<6x2x4xf32> -> tensor<6x8xf32>
  %w = tensor.expand_shape %u [[0, 1], [2]] output_shape [2, 3, 8] : tensor<6x8xf32> into tensor<2x3x8xf32>
  %d = tensor.empty() : tensor<2x3x2x4xf32>
  %p = linalg.pack %w outer_dims_perm = [2, 1, 0] inner_dims_pos = [2] inner_tiles = [4] into %d : tensor<2x3x8xf32> -> tensor<2x3x2x4xf32>
  %t = linalg.transpose ins(%p : tensor<2x3x2x4xf32>) outs(%d : tensor<2x3x2x4xf32>) permutation = [2, 1, 0, 3]
  return %t : tensor<2x3x2x4xf32>
}

// -----
// fires: reshape/same-elements fuse/elementwise
// inputs: 5x3x2xf32
// inputs: 1x3x2xf32
// inputs: 0x3x2xf32
func.func @dynamic_collapse(%x: tensor<?x3x2xf32>) -> tensor<?x2xf32> {
  %n = linalg.negf ins(%x : tensor<?x3x2xf32>) outs(%x : tensor<?x3x2xf32>) -> tensor<?x3x2xf32>
  %c = tensor.collapse_shape %n [[0, 1], [2]] : tensor<?x3x2xf32> into tensor<?x2xf32>
  %a = linalg.abs ins(%c : tensor<?x2xf32>) outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %a : tensor<?x2xf32>
}

// -----
// 3x2 and 2x3 have no common factors, so the two transposes do not compose.
// fires: reshape/same-elements
// spares: layout/cancel
func.func @no_common_factors(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %e = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
  %w = tensor.expand_shape %c [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %u = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
  return %u : tensor<3x2xf32>
}

// -----
// A transpose of a square has the type of a reshape, but moves elements.
// spares: reshape/same-elements cast/identity
!t = tensor<3x3xf32>
func.func @same_type(%x: !t) -> !t {
  %t = linalg.transpose ins(%x : !t) outs(%x : !t) permutation = [1, 0]
  return %t : !t
}
