// greedy wrong: 'tensor.expand_shape' cannot be run: its sizes contradict each other (@f on 2x2, 3)
// RUN: packsat diff %s --seed 2 --profile 'bytes' --greedy 'mlir-opt-22 -test-linalg-transform-patterns=test-simplify-pack-unpack-patterns'
// inputs: 1x2xf32, 2xf32
// inputs: 2x2xf32, 3xf32
// inputs: 3x2xf32, 5xf32
module {
  func.func @f(%arg0: tensor<?x2xf32>, %arg1: tensor<?xf32>) -> tensor<?x1xf32> {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg1, %c0 : tensor<?xf32>
    %0 = tensor.empty(%dim) : tensor<?xf32>
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<?x2xf32> -> tensor<?xf32>
    %expanded = tensor.expand_shape %unpack [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    return %expanded : tensor<?x1xf32>
  }
}
