// greedy invalid: greedy:1:37: error: constant too large for index
// RUN: packsat diff %s --seed 2 --profile 'bytes' --greedy 'mlir-opt-22 -test-linalg-data-layout-propagation'
// inputs: 2x2x2xf32, 2x2x2xf32
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @f(%arg0: tensor<?x2x2xf32>, %arg1: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x2x2xf32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0] [%dim, 2, 2] [1, 1, 1] : tensor<?x2x2xf32> to tensor<?x2x2xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<?x2x2xf32>) outs(%arg1 : tensor<?x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.negf %in : f32
      %2 = arith.addf %out, %1 : f32
      linalg.yield %2 : f32
    } -> tensor<?x2x2xf32>
    return %0 : tensor<?x2x2xf32>
  }
}
