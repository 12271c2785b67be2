// Ops that packsat does not understand must match one to one, and have equal operands.
// RUN: packsat opt %s --profile bytes -q -o %t.mlir && not grep -q "linalg.transpose" %t.mlir
// RUN: packsat prove %s %t.mlir | FileCheck %s
// CHECK: @loop: equal

// RUN: sed 's/mode = 1/mode = 2/' %s | not packsat prove %s - | FileCheck %s --check-prefix=OTHER
// RUN: sed 's/tag = 1/tag = 2/' %s | not packsat prove %s - | FileCheck %s --check-prefix=OTHER
// OTHER: @loop: not proved: other.step at {{.*}}opaque.mlir:{{[0-9]+}}:13 does not correspond to other.step at <stdin>

// RUN: sed 's/"(%%back)/"(%%turned)/' %s | not packsat prove %s - | FileCheck %s --check-prefix=OPERAND
// OPERAND: do not join operand 0 of other.step
// RUN: sed 's/yield %%next/yield %%carried/' %s | not packsat prove %s -
// RUN: sed '/^  ml_program.global_store/d' %s | not packsat prove %s -
// RUN: sed 's/0x0400000000/0x0400000001/' %s | not packsat prove %s - | FileCheck %s --check-prefix=GLOBAL
// GLOBAL: outside functions: not proved: ml_program.global

ml_program.global private mutable @state(dense_resource<start> : tensor<2x2xi8>) : tensor<2x2xi8>

func.func @loop(%x: tensor<2x2xi8>, %count: index) -> tensor<2x2xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %count step %one iter_args(%carried = %x) -> tensor<2x2xi8> {
    %e = tensor.empty() : tensor<2x2xi8>
    %turned = linalg.transpose ins(%carried : tensor<2x2xi8>) outs(%e : tensor<2x2xi8>) permutation = [1, 0]
    %back = linalg.transpose ins(%turned : tensor<2x2xi8>) outs(%e : tensor<2x2xi8>) permutation = [1, 0]
    %next = "other.step"(%back) <{mode = 1}> {tag = 1} : (tensor<2x2xi8>) -> tensor<2x2xi8>
    scf.yield %next : tensor<2x2xi8>
  }
  ml_program.global_store @state = %r : tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

{-# dialect_resources: {builtin: {start: "0x0400000000020304"}} #-}
