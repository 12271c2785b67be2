// An assumption reaches a tensor that IREE's importer takes from an argument.

// RUN: packsat opt %s --profile bytes --assume arg1.0=1000 -o %t --report - | FileCheck %s
// CHECK: "cost_before": 4125

func.func @main(%fence: !hal.fence, %view: !hal.buffer_view) -> tensor<?xf32> {
  %size = "hal.buffer_view.dim"(%view) <{index = 0 : index}> : (!hal.buffer_view) -> index
  %x = "hal.tensor.import"(%view, %size, %fence) : (!hal.buffer_view, index, !hal.fence) -> tensor<?xf32>
  %y = arith.negf %x : tensor<?xf32>
  return %y : tensor<?xf32>
}
