// The rows of this product are all alike, so it equals a permutation of itself. A step may rely on that,
// though it holds for no arbitrary tensor in the product's place.
// RUN: for seed in 1 2 3 4 5 6 7 8; do packsat diff %s --profile bytes --no-greedy --scramble --seed $seed; done

func.func @f(%x: tensor<3x8xf32>) -> tensor<2x2x4x2xf32> {
  %start = arith.constant dense<0.0> : tensor<2x2x8xf32>
  %twos = arith.constant dense<2.0> : tensor<2x2x3xf32>
  %product = linalg.contract indexing_maps = [affine_map<(a, b, n, k) -> (a, b, k)>, affine_map<(a, b, n, k) -> (k, n)>,
                                              affine_map<(a, b, n, k) -> (a, b, n)>]
      ins(%twos, %x : tensor<2x2x3xf32>, tensor<3x8xf32>) outs(%start : tensor<2x2x8xf32>) -> tensor<2x2x8xf32>
  %e = tensor.empty() : tensor<2x2x4x2xf32>
  %r = linalg.pack %product outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [2] into %e : tensor<2x2x8xf32> -> tensor<2x2x4x2xf32>
  return %r : tensor<2x2x4x2xf32>
}
