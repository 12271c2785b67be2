func.func @all(%x: tensor<?x24xf32>, %w: tensor<24x20xf32>, %sum: tensor<?x20xf32>, %y: tensor<4x6xf32>, %at: index)
    -> (tensor<?x20xf32>, tensor<6x9xf32>, tensor<4x6xf32>) {
  %half = arith.constant 0.5 : f32
  %product = linalg.matmul ins(%x, %w : tensor<?x24xf32>, tensor<24x20xf32>) outs(%sum : tensor<?x20xf32>) -> tensor<?x20xf32>
  %negated = arith.negf %product : tensor<?x20xf32>
  %padded = tensor.pad %y low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %half : f32
  } : tensor<4x6xf32> to tensor<5x6xf32>
  %joined = tensor.concat dim(0) %padded, %y : (tensor<5x6xf32>, tensor<4x6xf32>) -> tensor<9x6xf32>
  %room = tensor.empty() : tensor<6x9xf32>
  %turned = linalg.transpose ins(%joined : tensor<9x6xf32>) outs(%room : tensor<6x9xf32>) permutation = [1, 0]
  %soft = linalg.softmax dimension(1) ins(%turned : tensor<6x9xf32>) outs(%room : tensor<6x9xf32>) -> tensor<6x9xf32>
  %row = tensor.extract_slice %y[%at, 0] [1, 2] [1, 2] : tensor<4x6xf32> to tensor<2xf32>
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %moved = arith.addf %row, %bias : tensor<2xf32>
  %back = tensor.insert_slice %moved into %y[0, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x6xf32>
  return %negated, %soft, %back : tensor<?x20xf32>, tensor<6x9xf32>, tensor<4x6xf32>
}
