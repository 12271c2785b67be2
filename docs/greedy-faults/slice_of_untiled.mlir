// greedy invalid: the unpack no longer fits its source
// RUN: packsat diff %s --profile bytes --greedy 'mlir-opt-22 -canonicalize'
func.func @f(%x: tensor<2x1x2xi8>) -> tensor<1x2xi8> {
  %0 = tensor.empty() : tensor<2x2xi8>
  %1 = linalg.unpack %x inner_dims_pos = [1] inner_tiles = [2] into %0 : tensor<2x1x2xi8> -> tensor<2x2xi8>
  %2 = tensor.extract_slice %1[0, 0] [1, 2] [1, 1] : tensor<2x2xi8> to tensor<1x2xi8>
  return %2 : tensor<1x2xi8>
}
