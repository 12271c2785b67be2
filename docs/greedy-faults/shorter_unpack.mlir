// greedy wrong: the result keeps the length that was packed
// RUN: packsat diff %s --profile bytes --greedy 'mlir-opt-22 -canonicalize'
// inputs: 2xi8, 1
func.func @f(%x: tensor<?xi8>, %length: index) -> tensor<?xi8> {
  %0 = tensor.empty() : tensor<1x2xi8>
  %1 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<?xi8> -> tensor<1x2xi8>
  %2 = tensor.empty(%length) : tensor<?xi8>
  %3 = linalg.unpack %1 inner_dims_pos = [0] inner_tiles = [2] into %2 : tensor<1x2xi8> -> tensor<?xi8>
  return %3 : tensor<?xi8>
}
