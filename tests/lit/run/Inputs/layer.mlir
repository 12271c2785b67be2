// relu(x * transpose(w)) + y, for any number of rows
func.func @layer(%x: tensor<?x24xf32>, %w: tensor<40x24xf32>, %y: tensor<?x40xf32>) -> tensor<?x40xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x24xf32>
  %room = tensor.empty() : tensor<24x40xf32>
  %turned = linalg.transpose ins(%w : tensor<40x24xf32>) outs(%room : tensor<24x40xf32>) permutation = [1, 0]
  %empty = tensor.empty(%rows) : tensor<?x40xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x40xf32>) -> tensor<?x40xf32>
  %product = linalg.matmul ins(%x, %turned : tensor<?x24xf32>, tensor<24x40xf32>)
                           outs(%zeros : tensor<?x40xf32>) -> tensor<?x40xf32>
  %relu = linalg.max ins(%product, %zeros : tensor<?x40xf32>, tensor<?x40xf32>)
                     outs(%empty : tensor<?x40xf32>) -> tensor<?x40xf32>
  %sum = linalg.add ins(%relu, %y : tensor<?x40xf32>, tensor<?x40xf32>)
                    outs(%empty : tensor<?x40xf32>) -> tensor<?x40xf32>
  return %sum : tensor<?x40xf32>
}
