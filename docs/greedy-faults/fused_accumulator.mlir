// greedy wrong: result 0: at [0, 0, 1, 0], expected 11.748785 but got 5.27213001 (@f on 3x2, 3x2, _, 1x1x2x2)
// RUN: packsat diff %s --seed 2 --profile 'bytes' --greedy 'mlir-opt-22 -linalg-fuse-elementwise-ops'
// inputs: 3x2xf32, 3x2xf32, _, 1x1x2x2xf32
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 + d4, d2 + d5, d3)>
#map2 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5, d3)>
#map3 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
module {
  func.func @f(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: f32, %arg3: tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<3x2xf32>) outs(%arg1 : tensor<3x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %4 = arith.negf %in : f32
      %5 = arith.addf %out, %4 : f32
      linalg.yield %5 : f32
    } -> tensor<3x2xf32>
    %expanded = tensor.expand_shape %0 [[0, 1, 2], [3]] output_shape [1, 1, 3, 2] : tensor<3x2xf32> into tensor<1x1x3x2xf32>
    %1 = tensor.empty() : tensor<1x2x2xf32>
    %2 = linalg.fill ins(%arg2 : f32) outs(%1 : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    %3 = linalg.generic {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%expanded, %2 : tensor<1x1x3x2xf32>, tensor<1x2x2xf32>) outs(%arg3 : tensor<1x1x2x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %4 = arith.mulf %in, %in_0 : f32
      %5 = arith.addf %out, %4 : f32
      linalg.yield %5 : f32
    } -> tensor<1x1x2x2xf32>
    return %3 : tensor<1x1x2x2xf32>
  }
}
