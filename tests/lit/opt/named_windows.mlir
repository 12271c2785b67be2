// A convolution or a pooling whose layout changes gets the name that linalg has for the new one.
// RUN: packsat opt %s --profile bytes -o %t.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,FREE --implicit-check-not=linalg.transpose < %t.mlir
// RUN: packsat prove %s %t.mlir
// RUN: packsat opt %s --profile bytes --exact | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: packsat diff %s --profile bytes --no-greedy
// RUN: packsat diff %s --profile bytes --no-greedy --exact

// The two names sum in different orders. The batch of 1 comes back, though the search had dropped it.
// CHECK-LABEL: @convolution
// FREE: linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1
// EXACT-NOT: linalg.conv
func.func @convolution(%x: tensor<1x9x9x3xf32>, %w: tensor<3x2x3x5xf32>, %sum: tensor<1x4x7x5xf32>) -> tensor<1x4x7x5xf32> {
  %e0 = tensor.empty() : tensor<1x3x9x9xf32>
  %e1 = tensor.empty() : tensor<5x3x3x2xf32>
  %e2 = tensor.empty() : tensor<1x5x4x7xf32>
  %a = linalg.transpose ins(%x : tensor<1x9x9x3xf32>) outs(%e0 : tensor<1x3x9x9xf32>) permutation = [0, 3, 1, 2]
  %b = linalg.transpose ins(%w : tensor<3x2x3x5xf32>) outs(%e1 : tensor<5x3x3x2xf32>) permutation = [3, 2, 0, 1]
  %s = linalg.transpose ins(%sum : tensor<1x4x7x5xf32>) outs(%e2 : tensor<1x5x4x7xf32>) permutation = [0, 3, 1, 2]
  %c = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
       ins(%a, %b : tensor<1x3x9x9xf32>, tensor<5x3x3x2xf32>) outs(%s : tensor<1x5x4x7xf32>) -> tensor<1x5x4x7xf32>
  %r = linalg.transpose ins(%c : tensor<1x5x4x7xf32>) outs(%sum : tensor<1x4x7x5xf32>) permutation = [0, 2, 3, 1]
  return %r : tensor<1x4x7x5xf32>
}

// CHECK-LABEL: @depthwise
// CHECK: linalg.depthwise_conv_2d_nhwc_hwc {{.*}} ins(%arg0, %arg1
func.func @depthwise(%x: tensor<2x6x7x4xf32>, %w: tensor<3x2x4xf32>, %sum: tensor<2x4x6x4xf32>) -> tensor<2x4x6x4xf32> {
  %e0 = tensor.empty() : tensor<2x4x6x7xf32>
  %e1 = tensor.empty() : tensor<4x3x2xf32>
  %e2 = tensor.empty() : tensor<2x4x4x6xf32>
  %a = linalg.transpose ins(%x : tensor<2x6x7x4xf32>) outs(%e0 : tensor<2x4x6x7xf32>) permutation = [0, 3, 1, 2]
  %b = linalg.transpose ins(%w : tensor<3x2x4xf32>) outs(%e1 : tensor<4x3x2xf32>) permutation = [2, 0, 1]
  %s = linalg.transpose ins(%sum : tensor<2x4x6x4xf32>) outs(%e2 : tensor<2x4x4x6xf32>) permutation = [0, 3, 1, 2]
  %c = linalg.depthwise_conv_2d_nchw_chw ins(%a, %b : tensor<2x4x6x7xf32>, tensor<4x3x2xf32>)
       outs(%s : tensor<2x4x4x6xf32>) -> tensor<2x4x4x6xf32>
  %r = linalg.transpose ins(%c : tensor<2x4x4x6xf32>) outs(%sum : tensor<2x4x6x4xf32>) permutation = [0, 2, 3, 1]
  return %r : tensor<2x4x6x4xf32>
}

// CHECK-LABEL: @pooling
// CHECK: linalg.pooling_nhwc_max {{.*}}strides = dense<2>{{.*}} ins(%arg0
func.func @pooling(%x: tensor<1x9x7x4xf32>, %start: tensor<1x4x3x4xf32>) -> tensor<1x4x3x4xf32> {
  %e0 = tensor.empty() : tensor<1x4x9x7xf32>
  %window = tensor.empty() : tensor<3x3xf32>
  %e2 = tensor.empty() : tensor<1x4x4x3xf32>
  %a = linalg.transpose ins(%x : tensor<1x9x7x4xf32>) outs(%e0 : tensor<1x4x9x7xf32>) permutation = [0, 3, 1, 2]
  %s = linalg.transpose ins(%start : tensor<1x4x3x4xf32>) outs(%e2 : tensor<1x4x4x3xf32>) permutation = [0, 3, 1, 2]
  %c = linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>} ins(%a, %window : tensor<1x4x9x7xf32>, tensor<3x3xf32>)
       outs(%s : tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %r = linalg.transpose ins(%c : tensor<1x4x4x3xf32>) outs(%start : tensor<1x4x3x4xf32>) permutation = [0, 2, 3, 1]
  return %r : tensor<1x4x3x4xf32>
}
