// greedy invalid: the fill keeps the wider scalar
// RUN: packsat diff %s --profile bytes --greedy 'mlir-opt-22 -canonicalize'
func.func @f(%value: i32) -> tensor<2xi8> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.fill ins(%value : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  %2 = tensor.empty() : tensor<2xi8>
  %3 = linalg.copy ins(%1 : tensor<2xi32>) outs(%2 : tensor<2xi8>) -> tensor<2xi8>
  return %3 : tensor<2xi8>
}
