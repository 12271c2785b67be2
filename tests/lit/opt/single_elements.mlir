// RUN: packsat opt %s --profile bytes | FileCheck %s

// CHECK-LABEL: @taken_apart
// CHECK-NEXT: return %arg1
func.func @taken_apart(%a: f32, %b: f32) -> f32 {
  %both = tensor.from_elements %a, %b : tensor<2xf32>
  %c1 = arith.constant 1 : index
  %r = tensor.extract %both[%c1] : tensor<2xf32>
  return %r : f32
}

// Only the second insert changes a bit.
// CHECK-LABEL: @into_zeros
// CHECK: %[[CHANGED:.*]] = tensor.insert %{{.*}} into %[[ZEROS:[a-z0-9_]+]]
// CHECK-NEXT: return %[[ZEROS]], %[[CHANGED]]
func.func @into_zeros(%i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %a = tensor.insert %zero into %zeros[%i] : tensor<4xf32>
  %b = tensor.insert %negative into %zeros[%i] : tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @bounds
// CHECK: scf.forall ({{.*}}) = (0, %arg2) to (%arg2, 4) step (2, 1) shared_outs({{.*}} = %arg0)
func.func @bounds(%x: tensor<4x4xf32>, %one: tensor<1x1xf32>, %n: index) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.forall (%i, %j) = (%c0, %n) to (%n, %c4) step (%c2, 1) shared_outs(%out = %x) -> tensor<4x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<4x4xf32>
    }
  }
  return %r : tensor<4x4xf32>
}
