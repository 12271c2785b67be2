func.func @f(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x6xf32>
  %pe = tensor.empty(%rows) : tensor<?x2x4xf32>
  %p = linalg.pack %x padding_value(%zero : f32) inner_dims_pos = [1] inner_tiles = [4] into %pe : tensor<?x6xf32> -> tensor<?x2x4xf32>
  %n = linalg.negf ins(%p : tensor<?x2x4xf32>) outs(%pe : tensor<?x2x4xf32>) -> tensor<?x2x4xf32>
  %e = tensor.empty(%rows) : tensor<?x6xf32>
  %r = linalg.unpack %n inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<?x2x4xf32> -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
