func.func @old(%x: tensor<?x8xf32>, %p: tensor<2x1x4x8xf32>, %s: f32) -> tensor<?x2x4xf32> {
  %e = tensor.expand_shape %x [[0], [1, 2]] : tensor<?x8xf32> into tensor<?x2x4xf32> loc("a.py":1:2)
  %k = tensor.pack %x padding_value(%s : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %p
      : tensor<?x8xf32> -> tensor<2x1x4x8xf32> // a comment with a "quote
  %m = arith.maxf %s, %s : f32 loc(#loc1)
  return %e : tensor<?x2x4xf32>
}
#loc1 = loc(fused["x\"", unknown])
