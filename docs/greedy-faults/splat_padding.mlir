// greedy wrong: the padding value is lost
// RUN: packsat diff %s --profile bytes --greedy 'mlir-opt-22 -canonicalize'
func.func @f(%padding: i32) -> tensor<1x2xi32> {
  %one = arith.constant dense<1> : tensor<1xi32>
  %0 = tensor.empty() : tensor<1x2xi32>
  %1 = linalg.pack %one padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1xi32> -> tensor<1x2xi32>
  return %1 : tensor<1x2xi32>
}
