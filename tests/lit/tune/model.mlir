// Tuning for a model times what its best form needs, once.

// RUN: rm -f %t.db && packsat tune --samples 1 --db %t.db
// RUN: packsat tune %s --db %t.db -o %t.json 2>&1 | FileCheck %s --check-prefix=FIRST
// RUN: packsat tune %s --db %t.db 2>&1 | FileCheck %s --check-prefix=AGAIN
// RUN: FileCheck %s --check-prefix=PROFILE < %t.json

// FIRST: model.mlir: timed 1 kernels
// AGAIN: model.mlir: timed 0 kernels
// PROFILE: "description": "generic(negf) 777xf32

func.func @negate(%x: tensor<777xf32>) -> tensor<777xf32> {
  %y = arith.negf %x : tensor<777xf32>
  return %y : tensor<777xf32>
}
