// A result too large to interpret whole is sampled, above all at its edges.
// RUN: packsat diff %s --profile bytes --greedy cat | FileCheck %s --check-prefix=AGREE
// RUN: not packsat diff %s --profile bytes --greedy 'sed s/constant.1.0/constant\ 2.0/' | FileCheck %s
// AGREE: 1 agree
// CHECK: greedy wrong {{.*}} result 0, sampled: {{.*}} expected 1 but got 2
func.func @f(%x: tensor<100000x100000xf32>) -> tensor<100000x100001xf32> {
  %one = arith.constant 1.0 : f32
  %r = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<100000x100000xf32> to tensor<100000x100001xf32>
  return %r : tensor<100000x100001xf32>
}
