// greedy invalid: 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
// RUN: packsat diff %s --seed 2 --profile 'bytes' --greedy 'mlir-opt-22 -test-linalg-data-layout-propagation'
// inputs: 2x2xi32
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<2x?xi32>) -> tensor<2x?xi32> {
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg0, %c1 : tensor<2x?xi32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [2, %dim] [1, 1] : tensor<2x?xi32> to tensor<2x?xi32>
    %0 = tensor.empty(%dim) : tensor<2x?xi32>
    %c1_i32 = arith.constant 1 : i32
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<2x?xi32>) outs(%0 : tensor<2x?xi32>) {
    ^bb0(%in: i32, %out: i32):
      %2 = arith.addi %in, %c1_i32 : i32
      linalg.yield %2 : i32
    } -> tensor<2x?xi32>
    return %1 : tensor<2x?xi32>
  }
}
