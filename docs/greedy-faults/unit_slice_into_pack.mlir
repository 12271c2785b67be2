// greedy invalid: tiling factors must be less than or equal to the input rank for pack or output rank for unpack
// RUN: packsat diff %s --seed 2 --profile 'bytes' --greedy 'mlir-opt-22 -linalg-fold-unit-extent-dims -test-linalg-data-layout-propagation'
// inputs: 2xi32
module {
  func.func @f(%arg0: tensor<2xi32>) -> tensor<1x2xi32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %c0_i32 = arith.constant 0 : i32
    %0 = tensor.empty() : tensor<1x2xi32>
    %pack = linalg.pack %extracted_slice padding_value(%c0_i32 : i32) inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1xi32> -> tensor<1x2xi32>
    return %pack : tensor<1x2xi32>
  }
}
