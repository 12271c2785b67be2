// The sizes that are assumed do not fit this unpack, so others must be found for its steps to be checked.
// RUN: packsat opt %s --profile bytes --report %t.json -o /dev/null && FileCheck %s < %t.json
// CHECK: "checked_steps": {{[1-9]}}
// CHECK: "unchecked_steps": 0

func.func @f(%rows: index, %tiles: index, %tile: index, %cropped: index) -> tensor<?x?xi8> {
  %zero = arith.constant 0 : i8
  %filled = tensor.splat %zero[%rows, %tiles, %tile] : tensor<?x?x?xi8>
  %whole = arith.muli %tiles, %tile : index
  %columns = arith.subi %whole, %cropped : index
  %e = tensor.empty(%rows, %columns) : tensor<?x?xi8>
  %x = linalg.unpack %filled inner_dims_pos = [1] inner_tiles = [%tile] into %e : tensor<?x?x?xi8> -> tensor<?x?xi8>
  %r = tensor.pad %x low[0, 1] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<?x?xi8> to tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}
