// A concat reads its operands as a generic does, but it is no loop nest.
// RUN: packsat diff %s --profile bytes --no-greedy | FileCheck %s
// CHECK: 1 agree
func.func @f(%x: tensor<2xi8>) -> tensor<3xi8> {
  %head = tensor.extract_slice %x[0] [1] [1] : tensor<2xi8> to tensor<1xi8>
  %r = tensor.concat dim(0) %x, %head : (tensor<2xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}
