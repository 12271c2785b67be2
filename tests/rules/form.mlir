// fires: form/uniform
// spares: form/box form/pack form/generic form/softmax reshape/same-elements cast/identity
func.func @uniforms(%v: f32) -> (tensor<2x3xf32>, tensor<4xf32>, tensor<5xi8>) {
  %e = tensor.empty() : tensor<2x3xf32>
  %f = linalg.fill ins(%v : f32) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  %s = arith.constant dense<-0.0> : tensor<4xf32>
  %u = tensor.empty() : tensor<5xi8>
  return %f, %s, %u : tensor<2x3xf32>, tensor<4xf32>, tensor<5xi8>
}

// -----
// Tensors without elements have no normal form.
// spares: form/uniform form/box form/pack form/generic form/softmax
// options: reorder
!none = tensor<0x4xf32>
func.func @no_elements(%x: !none, %v: f32) -> (!none, !none, !none, tensor<0x2x2xf32>, tensor<0x5xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%x : !none) -> !none
  %n = linalg.negf ins(%x : !none) outs(%x : !none) -> !none
  %m = linalg.softmax dimension(1) ins(%x : !none) outs(%x : !none) -> !none
  %e = tensor.empty() : tensor<0x2x2xf32>
  %p = linalg.pack %x inner_dims_pos = [1] inner_tiles = [2] into %e : !none -> tensor<0x2x2xf32>
  %s = tensor.pad %x low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : !none to tensor<0x5xf32>
  return %f, %n, %m, %p, %s : !none, !none, !none, tensor<0x2x2xf32>, tensor<0x5xf32>
}

// -----
// Pieces without elements change nothing.
// fires: form/box
func.func @empty_pieces(%none: tensor<0xf32>, %x: tensor<3xf32>, %v: f32) -> (tensor<6xf32>, tensor<3xf32>, tensor<3xf32>) {
  %c = tensor.concat dim(0) %x, %none, %x : (tensor<3xf32>, tensor<0xf32>, tensor<3xf32>) -> tensor<6xf32>
  %i = tensor.insert_slice %none into %x[1] [0] [1] : tensor<0xf32> into tensor<3xf32>
  %p = tensor.pad %none low[1] high[2] { ^bb0(%a: index): tensor.yield %v : f32 } : tensor<0xf32> to tensor<3xf32>
  return %c, %i, %p : tensor<6xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----
// fires: form/pack
// inputs: 5x7xf32, _, 3
// inputs: 4x6xf32, _, 2
// inputs: 1x1xf32, _, 4
func.func @dynamic_tile(%x: tensor<?x?xf32>, %v: f32, %tile: index) -> tensor<?x?x?x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %down = arith.ceildivsi %rows, %c2 : index
  %across = affine.apply affine_map<()[columns, tile] -> (columns ceildiv tile)>()[%columns, %tile]
  %e = tensor.empty(%across, %down, %tile) : tensor<?x?x?x2xf32>
  %p = linalg.pack %x padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
       inner_tiles = [%tile, 2] into %e : tensor<?x?xf32> -> tensor<?x?x?x2xf32>
  return %p : tensor<?x?x?x2xf32>
}

// -----
// The unread input goes, and so does the unit loop.
// fires: form/generic
!t = tensor<3x1xi32>
func.func @unread_input(%x: !t, %unread: !t) -> !t {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]} ins(%unread, %x : !t, !t) outs(%x : !t) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %m = arith.muli %b, %c : i32
    linalg.yield %m : i32
  } -> !t
  return %r : !t
}

// -----
// An unread input that alone says how often to add must stay.
// fires: form/generic
// inputs: 4xf32
// inputs: 0xf32
func.func @input_bounds_loop(%count: tensor<?xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %one = arith.constant 1.0 : f32
  %r = linalg.reduce ins(%count : tensor<?xf32>) outs(%sum : tensor<f32>) dimensions = [0] (%a: f32, %s: f32) {
    %t = arith.addf %s, %one : f32
    linalg.yield %t : f32
  }
  return %r : tensor<f32>
}

// -----
// The output keeps its elements off the diagonal.
// spares: form/generic
func.func @writes_diagonal(%x: tensor<3xf32>, %into: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
       ins(%x : tensor<3xf32>) outs(%into : tensor<3x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// -----
// spares: form/generic contract/tile
// options: keep-contractions tile=2x2x2
!t = tensor<4x4xf32>
func.func @kept_contraction(%a: !t, %b: !t, %c: !t) -> !t {
  %r = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}

// -----
// fires: form/softmax
// options: reorder
!t = tensor<3x5x2xf32>
func.func @softmax(%x: !t) -> !t {
  %r = linalg.softmax dimension(1) ins(%x : !t) outs(%x : !t) -> !t
  return %r : !t
}

// -----
// spares: form/softmax
!t = tensor<3x5xf32>
func.func @exact_softmax(%x: !t) -> !t {
  %r = linalg.softmax dimension(1) ins(%x : !t) outs(%x : !t) -> !t
  return %r : !t
}

// -----
// The count goes. The maximum is not wanted either, but its position is computed from it.
// fires: form/dead-results
!t = tensor<3xi32>
func.func @position_of_maximum(%x: tensor<3x5xi32>, %a: !t, %b: !t, %c: !t) -> !t {
  %r:3 = linalg.reduce ins(%x, %x, %x : tensor<3x5xi32>, tensor<3x5xi32>, tensor<3x5xi32>) outs(%a, %b, %c : !t, !t, !t)
      dimensions = [1] (%v: i32, %same: i32, %again: i32, %count: i32, %most: i32, %where: i32) {
    %i = linalg.index 1 : index
    %here = arith.index_cast %i : index to i32
    %larger = arith.cmpi sgt, %v, %most : i32
    %counted = arith.addi %count, %same : i32
    %new_most = arith.select %larger, %v, %most : i32
    %new_where = arith.select %larger, %here, %where : i32
    linalg.yield %counted, %new_most, %new_where : i32, i32, i32
  }
  return %r#2 : !t
}

// -----
// spares: form/dead-results
!t = tensor<3xi32>
func.func @result_read_by_its_sibling(%x: tensor<3x5xi32>, %a: !t, %b: !t) -> !t {
  %r:2 = linalg.reduce ins(%x, %x : tensor<3x5xi32>, tensor<3x5xi32>) outs(%a, %b : !t, !t) dimensions = [1]
      (%v: i32, %same: i32, %sum: i32, %sums: i32) {
    %new_sum = arith.addi %sum, %v : i32
    %new_sums = arith.addi %sums, %new_sum : i32
    linalg.yield %new_sum, %new_sums : i32, i32
  }
  return %r#1 : !t
}
