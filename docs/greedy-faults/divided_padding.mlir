// greedy wrong: it divides by the padding
// RUN: packsat diff %s --profile bytes --greedy 'mlir-opt-22 -test-linalg-data-layout-propagation'
#map = affine_map<(d0) -> (d0)>
func.func @f(%x: tensor<3xi32>) -> tensor<3xi32> {
  %zero = arith.constant 0 : i32
  %hundred = arith.constant 100 : i32
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = linalg.pack %x padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<3xi32> -> tensor<2x2xi32>
  %2 = tensor.empty() : tensor<3xi32>
  %3 = linalg.unpack %1 inner_dims_pos = [0] inner_tiles = [2] into %2 : tensor<2x2xi32> -> tensor<3xi32>
  %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<3xi32>) outs(%2 : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %5 = arith.divsi %hundred, %in : i32
    linalg.yield %5 : i32
  } -> tensor<3xi32>
  return %4 : tensor<3xi32>
}
