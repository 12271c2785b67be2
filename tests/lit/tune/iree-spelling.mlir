// What `opt --profile iree` states for IREE's sake.

// RUN: rm -rf %t && mkdir %t && cd %t && export PACKSAT_ISA=portable PATH="%S/Inputs/iree:$PATH"
// RUN: packsat opt %s --profile iree --measure-seconds 0 --disable contract --disable layout -o kept.mlir
// RUN: FileCheck %s < kept.mlir
// RUN: packsat run %s --function folded --compare kept.mlir
// RUN: packsat run %s --function swapped --compare kept.mlir

// Dynamic sizes are timed as dynamic ones, with the values that they are assumed to have.
// RUN: packsat opt %s --profile iree --measure-seconds 300 --assume 36 -o timed.mlir
// RUN: FileCheck %s --check-prefix=TIMED < timed.log
// TIMED: func.func @main(%arg0: tensor<?xi8>, {{.*}}tensor<?x
// TIMED: --input=36xi8=1

// IREE would fold a transpose into the product.
// CHECK-LABEL: @folded
// CHECK-NOT: linalg.transpose
// CHECK: linalg.pack
// CHECK: linalg.matmul
func.func @folded(%x: tensor<64x20xf32>, %w: tensor<12x20xf32>, %start: tensor<64x12xf32>) -> (tensor<64x12xf32>, tensor<20x12xf32>) {
  %empty = tensor.empty() : tensor<20x12xf32>
  %turned = linalg.transpose ins(%w : tensor<12x20xf32>) outs(%empty : tensor<20x12xf32>) permutation = [1, 0]
  %y = linalg.matmul ins(%x, %turned : tensor<64x20xf32>, tensor<20x12xf32>) outs(%start : tensor<64x12xf32>) -> tensor<64x12xf32>
  return %y, %turned : tensor<64x12xf32>, tensor<20x12xf32>
}

// The factor that runs along the result's last dimension comes second.
// CHECK-LABEL: @swapped
// CHECK: ins(%arg1, %arg0
// CHECK-NOT: arith.mulf %in_{{[0-9]+}}, %in :
// CHECK: return
func.func @swapped(%x: tensor<20x4xf32>, %w: tensor<16x20xf32>, %start: tensor<16x4xf32>) -> tensor<16x4xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(n, m, k) -> (k, m)>, affine_map<(n, m, k) -> (n, k)>, affine_map<(n, m, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<20x4xf32>, tensor<16x20xf32>) outs(%start : tensor<16x4xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %term = arith.mulf %a, %b : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> tensor<16x4xf32>
  return %y : tensor<16x4xf32>
}

func.func @dynamic(%x: tensor<?x20xf32>, %w: tensor<20x12xf32>, %start: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %y = linalg.matmul ins(%x, %w : tensor<?x20xf32>, tensor<20x12xf32>) outs(%start : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %y : tensor<?x12xf32>
}
