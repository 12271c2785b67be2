// Faults that only some data shows.
// DEFINE: %{diff} = packsat diff %s --profile bytes --greedy

// The two maximums differ only on NaN.
// RUN: not %{diff} 'sed "s/arith.maximumf/arith.maxnumf/"' | FileCheck %s --check-prefix=CORNERS
// CORNERS: greedy wrong {{.*}} expected {{-?}}nan {{.*}} with corner values
func.func @corners(%x: tensor<64xf32>, %y: tensor<64xf32>) -> tensor<64xf32> {
  %r = linalg.map { arith.maximumf } ins(%x, %y : tensor<64xf32>, tensor<64xf32>) outs(%x : tensor<64xf32>)
  return %r : tensor<64xf32>
}

// Undefined elements may become defined, but not the reverse.
// RUN: %{diff} 'sed "s/tensor.empty() : tensor<7xf32>/arith.constant dense<3.0> : tensor<7xf32>/"'
// RUN: not %{diff} 'sed "s/arith.constant dense<0.*> : tensor<9xf32>/tensor.empty() : tensor<9xf32>/"' | FileCheck %s --check-prefix=JUNK
// JUNK: greedy wrong {{.*}} result 1: at [2], expected 0 but got undefined
func.func @junk(%x: tensor<2xf32>) -> (tensor<7xf32>, tensor<9xf32>) {
  %e = tensor.empty() : tensor<7xf32>
  %z = arith.constant dense<0.0> : tensor<9xf32>
  %a = tensor.insert_slice %x into %e[0] [2] [1] : tensor<2xf32> into tensor<7xf32>
  %b = tensor.insert_slice %x into %z[0] [2] [1] : tensor<2xf32> into tensor<9xf32>
  return %a, %b : tensor<7xf32>, tensor<9xf32>
}

// RUN: not %{diff} 'sed "s/arith.minsi/arith.maxsi/"' | FileCheck %s --check-prefix=SIZES
// SIZES: greedy wrong {{.*}} expected 11xf32 but got 23xf32 (@sizes on 40, 11, 23)
// inputs: 40xf32, 3, 3
// inputs: 40xf32, 11, 23
func.func @sizes(%x: tensor<?xf32>, %a: index, %b: index) -> tensor<?xf32> {
  %n = arith.minsi %a, %b : index
  %r = tensor.extract_slice %x[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
