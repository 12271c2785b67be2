// fires: contract/tile
// spares: contract/im2col contract/merge
// options: tile=2x3x2
func.func @whole_tiles(%a: tensor<4x6xf32>, %b: tensor<6x6xf32>, %sum: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x6xf32>) outs(%sum : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// -----
// fires: contract/tile
// options: tile=2x3x2 reorder constant-args=1
// inputs: 3x5xf32, _, 3x4xf32
// inputs: 4x5xf32, _, 4x4xf32
// inputs: 0x5xf32, _, 0x4xf32
func.func @partial_tiles(%a: tensor<?x5xf32>, %b: tensor<5x4xf32>, %sum: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x5xf32>, tensor<5x4xf32>) outs(%sum : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// -----
// Every term is -0.0, and a padded one would be 0.0.
// options: tile=2x2x2
func.func @sum_of_negative_zeros(%a: tensor<2x3xi1>) -> tensor<2x2xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %positive = linalg.map ins(%a : tensor<2x3xi1>) outs(%e : tensor<2x3xf32>) (%bit: i1, %o: f32) {
    %f = arith.uitofp %bit : i1 to f32
    linalg.yield %f : f32
  }
  %b = arith.constant dense<-0.0> : tensor<3x2xf32>
  %sum = arith.constant dense<-0.0> : tensor<2x2xf32>
  %r = linalg.matmul ins(%positive, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%sum : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----
// Integer sums may be padded even under --exact.
// fires: contract/tile
// options: tile=2x2x2
!t = tensor<3x3xi8>
func.func @integers(%a: !t, %b: !t, %sum: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%sum : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// -----
// A padded zero would add the product of the zero points.
// options: tile=2x2x2 reorder
!t = tensor<3x3xi8>
func.func @zero_points(%a: !t, %b: !t, %sum: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %left = arith.constant 5 : i32
  %right = arith.constant -3 : i32
  %r = linalg.quantized_matmul ins(%a, %b, %left, %right : !t, !t, i32, i32) outs(%sum : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// -----
// The products are combined by their maximum, for which zero is no identity.
// spares: contract/tile contract/plain
// options: tile=2x2x2 reorder
!t = tensor<3x3xf32>
func.func @largest_product(%a: !t, %b: !t, %best: !t) -> !t {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
                       iterator_types = ["parallel", "parallel", "reduction"]} ins(%a, %b : !t, !t) outs(%best : !t) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %p = arith.mulf %x, %y : f32
    %m = arith.maximumf %o, %p : f32
    linalg.yield %m : f32
  } -> !t
  return %r : !t
}

// -----
// fires: contract/plain
!t = tensor<2x2x2x3xf32>
func.func @already_tiled(%a: !t, %b: !t, %sum: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %r = linalg.mmt4d ins(%a, %b : !t, !t) outs(%sum : tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  return %r : tensor<2x2x2x2xf32>
}

// -----
// fires: contract/plain contract/tile contract/im2col
// options: tile=2x2x2 reorder constant-args=1
!out = tensor<1x3x2x2xf32>
func.func @strided_convolution(%image: tensor<1x3x4x4xf32>, %filter: tensor<3x3x2x2xf32>, %sum: !out) -> !out {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
       ins(%image, %filter : tensor<1x3x4x4xf32>, tensor<3x3x2x2xf32>) outs(%sum : !out) -> !out
  return %r : !out
}

// -----
// Its channels share no patch.
// fires: contract/tile
// spares: contract/im2col
// options: tile=2x2x2
!out = tensor<1x3x3xf32>
func.func @depthwise(%image: tensor<1x4x3xf32>, %filter: tensor<2x3xf32>, %sum: !out) -> !out {
  %r = linalg.depthwise_conv_1d_nwc_wc ins(%image, %filter : tensor<1x4x3xf32>, tensor<2x3xf32>) outs(%sum : !out) -> !out
  return %r : !out
}

// -----
// fires: contract/merge
// options: tile=2x2x2 constant-args=1-2
!w = tensor<2x3xf32>
!t = tensor<4x3xf32>
func.func @shared_input(%x: tensor<4x2xf32>, %q: !w, %k: !w) -> (!t, !t) {
  %zeros = arith.constant dense<0.0> : !t
  %a = linalg.matmul ins(%x, %q : tensor<4x2xf32>, !w) outs(%zeros : !t) -> !t
  %b = linalg.matmul ins(%x, %k : tensor<4x2xf32>, !w) outs(%zeros : !t) -> !t
  return %a, %b : !t, !t
}

// -----
// The sums start from different values, or from one that is not uniform.
// spares: contract/merge
// options: tile=2x2x2 constant-args=1-2
!t = tensor<2x2xf32>
func.func @different_starts(%x: !t, %q: !t, %k: !t, %sum: !t) -> (!t, !t, !t, !t) {
  %zeros = arith.constant dense<0.0> : !t
  %ones = arith.constant dense<1.0> : !t
  %a = linalg.matmul ins(%x, %q : !t, !t) outs(%zeros : !t) -> !t
  %b = linalg.matmul ins(%x, %k : !t, !t) outs(%ones : !t) -> !t
  %c = linalg.matmul ins(%x, %q : !t, !t) outs(%sum : !t) -> !t
  %d = linalg.matmul ins(%x, %k : !t, !t) outs(%sum : !t) -> !t
  return %a, %b, %c, %d : !t, !t, !t, !t
}
