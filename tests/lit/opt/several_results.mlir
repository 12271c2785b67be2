// RUN: packsat opt %s --profile bytes | FileCheck %s
#id = affine_map<(i) -> (i)>
!t = tensor<64xf32>

// The two results that are wanted still share their work.
// CHECK-LABEL: @dead_result
// CHECK: %[[BOTH:.*]]:2 = linalg.generic
// CHECK-NOT: math.tanh
// CHECK: return %[[BOTH]]#0, %[[BOTH]]#1
func.func @dead_result(%x: !t) -> (!t, !t) {
  %r:3 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%x : !t) outs(%x, %x, %x : !t, !t, !t) {
  ^bb0(%v: f32, %a: f32, %b: f32, %c: f32):
    %power = math.exp %v : f32
    %dead = math.tanh %v : f32
    %negated = arith.negf %power : f32
    linalg.yield %power, %dead, %negated : f32, f32, f32
  } -> (!t, !t, !t)
  return %r#0, %r#2 : !t, !t
}
