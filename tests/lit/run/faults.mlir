// RUN: packsat run %s --input=6 --input=3 | FileCheck %s --check-prefix=FINE
// FINE: result 0: i32 = 2
// RUN: not packsat run %s --input=-6 --input=3 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: not packsat run %s --function gather --input=4xf32 --input=2xi32=4..4 2>&1 | FileCheck %s --check-prefix=BOUNDS

// The model's names and messages stay text in the generated C.
// RUN: rm -rf %t && mkdir %t && cd %t && packsat compile %s -o model.c && not grep -F 'quotient' model.c
// RUN: echo 'int main(void) { model_state *s; int32_t r; model_open("model.weights", &s);' \
// RUN:      'puts(model_run(s, -6, 3, &r)); puts(model_run(s, 6, 0, &r)); return model_run(s, 6, 3, &r) || r != 2; }' >> model.c
// RUN: cc -std=c11 model.c -lm -o model && ./model | FileCheck %s --check-prefix=STANDALONE
// STANDALONE: assertion failed: "); $ %n ??/ */
// STANDALONE-NEXT: an integer division is by zero

func.func @"quotient */"(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %a, %zero : i32
  // ASSERT: faults.mlir:[[@LINE+1]]:3: error: assertion failed: "); $ %n ??/ */
  cf.assert %positive, "\22); $ %n ??/ */"
  %quotient = arith.divsi %a, %b : i32
  return %quotient : i32
}

#same = affine_map<(i) -> (i)>
func.func @gather(%table: tensor<4xf32>, %positions: tensor<2xi32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  // BOUNDS: faults.mlir:[[@LINE+1]]:{{[0-9]+}}: error: linalg.generic: a position is out of bounds
  %found = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%positions : tensor<2xi32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%position: i32, %out: f32):
    %index = arith.index_cast %position : i32 to index
    %element = tensor.extract %table[%index] : tensor<4xf32>
    linalg.yield %element : f32
  } -> tensor<2xf32>
  return %found : tensor<2xf32>
}
