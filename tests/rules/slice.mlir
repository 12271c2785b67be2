// fires: slice/of-slice
// inputs: _, 0, 1
// inputs: _, 2, 2
func.func @strided_twice(%x: tensor<4x20xf32>, %at: index, %step: index) -> tensor<3xf32> {
  %a = tensor.extract_slice %x[1, %at] [2, 9] [2, 2] : tensor<4x20xf32> to tensor<2x9xf32>
  %b = tensor.extract_slice %a[1, 1] [1, 3] [1, %step] : tensor<2x9xf32> to tensor<3xf32>
  return %b : tensor<3xf32>
}

// -----
// The second window runs across the rows of the first.
// spares: slice/of-slice
func.func @across_rows(%x: tensor<4x5xf32>) -> tensor<4xf32> {
  %a = tensor.extract_slice %x[0, 1] [4, 3] [1, 1] : tensor<4x5xf32> to tensor<4x3xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %b = tensor.extract_slice %flat[2] [4] [1] : tensor<12xf32> to tensor<4xf32>
  return %b : tensor<4xf32>
}

// -----
// Windows on the source, on the padding, on both, and with a stride.
// fires: slice/of-pad
!padded = tensor<9xf32>
!t = tensor<3xf32>
func.func @windows_on_pad(%x: tensor<4xf32>, %v: f32) -> (!t, !t, !t, !t) {
  %p = tensor.pad %x low[2] high[3] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<4xf32> to !padded
  %inside = tensor.extract_slice %p[3] [3] [1] : !padded to !t
  %outside = tensor.extract_slice %p[6] [3] [1] : !padded to !t
  %edge = tensor.extract_slice %p[1] [3] [1] : !padded to !t
  %strided = tensor.extract_slice %p[1] [3] [3] : !padded to !t
  return %inside, %outside, %edge, %strided : !t, !t, !t, !t
}

// -----
// The window may be empty, or miss the source on either side.
// fires: slice/of-pad
// inputs: 3xf32, 2, 1, 4
// inputs: 3xf32, 2, 0, 2
// inputs: 3xf32, 2, 6, 2
// inputs: 3xf32, 0, 5, 0
// inputs: 0xf32, 1, 0, 3
func.func @dynamic_window(%x: tensor<?xf32>, %low: index, %at: index, %size: index, %v: f32) -> tensor<?xf32> {
  %p = tensor.pad %x low[%low] high[3] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<?xf32> to tensor<?xf32>
  %s = tensor.extract_slice %p[%at] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

// -----
// nofold asks for a tensor of its own.
// spares: slice/of-pad
func.func @nofold(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %p = tensor.pad %x nofold low[1] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<4xf32> to tensor<6xf32>
  %s = tensor.extract_slice %p[1] [4] [1] : tensor<6xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// -----
// A stride that is not known may be negative.
// spares: slice/of-pad
// inputs: _, -2
// inputs: _, 1
func.func @any_stride(%x: tensor<3xf32>, %step: index, %v: f32) -> tensor<3xf32> {
  %p = tensor.pad %x low[2] high[3] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to tensor<8xf32>
  %s = tensor.extract_slice %p[4] [3] [%step] : tensor<8xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// -----
// fires: slice/of-concat
func.func @within_piece(%x: tensor<2x3xf32>, %y: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x3xf32>) {
  %c = tensor.concat dim(1) %x, %y : (tensor<2x3xf32>, tensor<2x5xf32>) -> tensor<2x8xf32>
  %part = tensor.extract_slice %c[0, 4] [2, 2] [1, 2] : tensor<2x8xf32> to tensor<2x2xf32>
  %first = tensor.extract_slice %c[0, 0] [2, 3] [1, 1] : tensor<2x8xf32> to tensor<2x3xf32>
  return %part, %first : tensor<2x2xf32>, tensor<2x3xf32>
}

// -----
// spares: slice/of-concat
func.func @across_pieces(%x: tensor<3xf32>, %y: tensor<5xf32>) -> tensor<3xf32> {
  %c = tensor.concat dim(0) %x, %y : (tensor<3xf32>, tensor<5xf32>) -> tensor<8xf32>
  %s = tensor.extract_slice %c[0] [3] [2] : tensor<8xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

// -----
// fires: slice/of-insert
!t = tensor<2xf32>
func.func @within_or_clear(%x: tensor<3xf32>, %base: tensor<8xf32>) -> (!t, !t) {
  %i = tensor.insert_slice %x into %base[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %within = tensor.extract_slice %i[3] [2] [1] : tensor<8xf32> to !t
  %clear = tensor.extract_slice %i[1] [2] [4] : tensor<8xf32> to !t
  return %within, %clear : !t, !t
}

// -----
// One window straddles the edge; the other reads between the elements that were inserted.
// spares: slice/of-insert
!t = tensor<2xf32>
func.func @straddles(%x: tensor<3xf32>, %base: tensor<8xf32>) -> (!t, !t) {
  %dense = tensor.insert_slice %x into %base[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %edge = tensor.extract_slice %dense[4] [2] [1] : tensor<8xf32> to !t
  %sparse = tensor.insert_slice %x into %base[2] [3] [2] : tensor<3xf32> into tensor<8xf32>
  %between = tensor.extract_slice %sparse[2] [2] [1] : tensor<8xf32> to !t
  return %edge, %between : !t, !t
}

// -----
// fires: slice/of-permute
func.func @whole_tiles(%x: tensor<3x2x4xf32>) -> tensor<8x2xf32> {
  %e = tensor.empty() : tensor<12x2xf32>
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<3x2x4xf32> -> tensor<12x2xf32>
  %s = tensor.extract_slice %u[4, 0] [8, 2] [1, 1] : tensor<12x2xf32> to tensor<8x2xf32>
  return %s : tensor<8x2xf32>
}

// -----
// spares: slice/of-permute
func.func @partial_tiles(%x: tensor<3x2x4xf32>) -> tensor<8x2xf32> {
  %e = tensor.empty() : tensor<12x2xf32>
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<3x2x4xf32> -> tensor<12x2xf32>
  %s = tensor.extract_slice %u[1, 0] [8, 2] [1, 1] : tensor<12x2xf32> to tensor<8x2xf32>
  return %s : tensor<8x2xf32>
}

// -----
// The index goes on counting from the start of the whole tensor.
// fires: slice/of-generic
func.func @shifted_index(%x: tensor<8xi64>) -> tensor<3xi64> {
  %g = linalg.map ins(%x : tensor<8xi64>) outs(%x : tensor<8xi64>) (%a: i64, %o: i64) {
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i64
    %s = arith.addi %a, %n : i64
    linalg.yield %s : i64
  }
  %s = tensor.extract_slice %g[2] [3] [2] : tensor<8xi64> to tensor<3xi64>
  return %s : tensor<3xi64>
}

// -----
// fires: slice/of-generic
func.func @some_sums(%x: tensor<5x3xf32>, %sum: tensor<5xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<5x3xf32>) outs(%sum : tensor<5xf32>) dimensions = [1]
  %s = tensor.extract_slice %r[1] [2] [3] : tensor<5xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}

// -----
// The offset is not known, so the index cannot be shifted.
// inputs: _, 3
func.func @index_at_any_offset(%x: tensor<8xindex>, %at: index) -> tensor<3xindex> {
  %g = linalg.map outs(%x : tensor<8xindex>) (%o: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %s = tensor.extract_slice %g[%at] [3] [1] : tensor<8xindex> to tensor<3xindex>
  return %s : tensor<3xindex>
}

// -----
// Each result reads a window of the image, so a slice of the results is not the same slice of the image.
// spares: slice/of-generic
func.func @some_windows(%image: tensor<7xf32>, %filter: tensor<3xf32>, %sum: tensor<5xf32>) -> tensor<2xf32> {
  %r = linalg.conv_1d ins(%image, %filter : tensor<7xf32>, tensor<3xf32>) outs(%sum : tensor<5xf32>) -> tensor<5xf32>
  %s = tensor.extract_slice %r[1] [2] [1] : tensor<5xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}

// -----
// fires: slice/of-permuted-generic
!packed = tensor<2x3x4xf32>
func.func @unpack_of_sum(%x: tensor<2x3x4x2xf32>, %sum: !packed) -> tensor<7x3xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<2x3x4x2xf32>) outs(%sum : !packed) dimensions = [3]
  %e = tensor.empty() : tensor<7x3xf32>
  %u = linalg.unpack %r inner_dims_pos = [0] inner_tiles = [4] into %e : !packed -> tensor<7x3xf32>
  return %u : tensor<7x3xf32>
}

// -----
// All of the result is needed anyway.
// spares: slice/of-permuted-generic slice/of-generic
!packed = tensor<2x3x4xf32>
func.func @also_returned(%x: !packed) -> (!packed, tensor<7x3xf32>, tensor<3x4xf32>) {
  %n = linalg.negf ins(%x : !packed) outs(%x : !packed) -> !packed
  %e = tensor.empty() : tensor<7x3xf32>
  %u = linalg.unpack %n inner_dims_pos = [0] inner_tiles = [4] into %e : !packed -> tensor<7x3xf32>
  %s = tensor.extract_slice %n[1, 0, 0] [1, 3, 4] [1, 1, 1] : !packed to tensor<3x4xf32>
  return %n, %u, %s : !packed, tensor<7x3xf32>, tensor<3x4xf32>
}

// -----
// fires: slice/pad-of-pad
// inputs: _, 0
// inputs: _, 2
func.func @padded_twice(%x: tensor<3xf32>, %low: index, %v: f32) -> tensor<?xf32> {
  %a = tensor.pad %x low[1] high[2] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to tensor<6xf32>
  %b = tensor.pad %a low[%low] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<6xf32> to tensor<?xf32>
  return %b : tensor<?xf32>
}

// -----
// spares: slice/pad-of-pad
func.func @padded_with_both_zeros(%x: tensor<3xf32>) -> tensor<8xf32> {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %a = tensor.pad %x low[0] high[2] { ^bb0(%i: index): tensor.yield %plus : f32 } : tensor<3xf32> to tensor<5xf32>
  %b = tensor.pad %a low[0] high[3] { ^bb0(%i: index): tensor.yield %minus : f32 } : tensor<5xf32> to tensor<8xf32>
  return %b : tensor<8xf32>
}

// -----
// fires: slice/insert-back
// inputs: _, 1
func.func @put_back(%x: tensor<8xf32>, %at: index) -> tensor<8xf32> {
  %s = tensor.extract_slice %x[%at] [3] [2] : tensor<8xf32> to tensor<3xf32>
  %i = tensor.insert_slice %s into %x[%at] [3] [2] : tensor<3xf32> into tensor<8xf32>
  return %i : tensor<8xf32>
}

// -----
// Another stride, or another tensor.
// spares: slice/insert-back
!t = tensor<8xf32>
func.func @put_elsewhere(%x: !t, %y: !t) -> (!t, !t) {
  %s = tensor.extract_slice %x[1] [3] [2] : !t to tensor<3xf32>
  %a = tensor.insert_slice %s into %x[1] [3] [1] : tensor<3xf32> into !t
  %b = tensor.insert_slice %s into %y[1] [3] [2] : tensor<3xf32> into !t
  return %a, %b : !t, !t
}

// -----
// fires: slice/overwrite
!t = tensor<3xf32>
func.func @written_twice(%x: !t, %y: !t, %base: tensor<8xf32>) -> tensor<8xf32> {
  %a = tensor.insert_slice %x into %base[1] [3] [2] : !t into tensor<8xf32>
  %b = tensor.insert_slice %y into %a[1] [3] [2] : !t into tensor<8xf32>
  return %b : tensor<8xf32>
}

// -----
// The pieces overlap, and leave the last element as it was.
// spares: slice/overwrite slice/inserts-are-concat
!t = tensor<3xf32>
func.func @overlapping_writes(%x: !t, %y: !t, %base: tensor<6xf32>) -> tensor<6xf32> {
  %a = tensor.insert_slice %x into %base[0] [3] [1] : !t into tensor<6xf32>
  %b = tensor.insert_slice %y into %a[2] [3] [1] : !t into tensor<6xf32>
  return %b : tensor<6xf32>
}

// -----
// Side by side, but short of the end; or with gaps.
// spares: slice/inserts-are-concat
!t = tensor<2xf32>
func.func @incomplete_cover(%x: !t, %y: !t, %five: tensor<5xf32>, %four: tensor<4xf32>) -> (tensor<5xf32>, tensor<4xf32>) {
  %a = tensor.insert_slice %x into %five[0] [2] [1] : !t into tensor<5xf32>
  %b = tensor.insert_slice %y into %a[2] [2] [1] : !t into tensor<5xf32>
  %c = tensor.insert_slice %x into %four[0] [2] [2] : !t into tensor<4xf32>
  %d = tensor.insert_slice %y into %c[2] [2] [1] : !t into tensor<4xf32>
  return %b, %d : tensor<5xf32>, tensor<4xf32>
}

// -----
// fires: slice/inserts-are-concat
!whole = tensor<2x6xf32>
func.func @cover_out_of_order(%x: tensor<2x1xf32>, %y: tensor<2x2xf32>, %z: tensor<2x3xf32>) -> !whole {
  %zeros = arith.constant dense<0.0> : !whole
  %a = tensor.insert_slice %y into %zeros[0, 4] [2, 2] [1, 1] : tensor<2x2xf32> into !whole
  %b = tensor.insert_slice %x into %a[0, 0] [2, 1] [1, 1] : tensor<2x1xf32> into !whole
  %c = tensor.insert_slice %z into %b[0, 1] [2, 3] [1, 1] : tensor<2x3xf32> into !whole
  return %c : !whole
}

// -----
// fires: slice/concat-of-slices
func.func @rejoined(%x: tensor<3x8xf32>) -> tensor<2x5xf32> {
  %a = tensor.extract_slice %x[1, 1] [2, 2] [1, 1] : tensor<3x8xf32> to tensor<2x2xf32>
  %b = tensor.extract_slice %x[1, 3] [2, 3] [1, 1] : tensor<3x8xf32> to tensor<2x3xf32>
  %c = tensor.concat dim(1) %a, %b : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  return %c : tensor<2x5xf32>
}

// -----
// Swapped, from another tensor, or strided.
// spares: slice/concat-of-slices
!half = tensor<2xf32>
!t = tensor<4xf32>
func.func @not_neighbours(%x: tensor<6xf32>, %y: tensor<6xf32>) -> (!t, !t, !t) {
  %low = tensor.extract_slice %x[0] [2] [1] : tensor<6xf32> to !half
  %high = tensor.extract_slice %x[2] [2] [1] : tensor<6xf32> to !half
  %other = tensor.extract_slice %y[2] [2] [1] : tensor<6xf32> to !half
  %strided = tensor.extract_slice %x[2] [2] [2] : tensor<6xf32> to !half
  %a = tensor.concat dim(0) %high, %low : (!half, !half) -> !t
  %b = tensor.concat dim(0) %low, %other : (!half, !half) -> !t
  %c = tensor.concat dim(0) %low, %strided : (!half, !half) -> !t
  return %a, %b, %c : !t, !t, !t
}

// -----
// fires: slice/share-pad
!t = tensor<5xf32>
func.func @shifted_both_ways(%x: !t, %v: f32) -> (!t, !t) {
  %head = tensor.extract_slice %x[0] [4] [1] : !t to tensor<4xf32>
  %right = tensor.pad %head low[1] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<4xf32> to !t
  %tail = tensor.extract_slice %x[2] [3] [1] : !t to tensor<3xf32>
  %left = tensor.pad %tail low[0] high[2] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to !t
  return %right, %left : !t, !t
}

// -----
// The padding stands where the source has elements.
// spares: slice/share-pad
!t = tensor<5xf32>
func.func @padding_inside(%x: !t, %v: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %middle = tensor.extract_slice %x[1] [3] [1] : !t to tensor<3xf32>
  %low = tensor.pad %middle low[1] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to tensor<4xf32>
  %high = tensor.pad %middle low[0] high[1] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<3xf32> to tensor<4xf32>
  return %low, %high : tensor<4xf32>, tensor<4xf32>
}

// -----
// fires: slice/pinned-pad-of-pad
// inputs: 3x2xf32, 2, _
func.func @pad_before_nofold(%x: tensor<?x2xf32>, %n: index, %v: f32) -> tensor<?x5xf32> {
  %p = tensor.pad %x low[1, 0] high[%n, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<?x2xf32> to tensor<?x2xf32>
  %q = tensor.pad %p nofold low[1, 2] high[0, 1] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<?x2xf32> to tensor<?x5xf32>
  return %q : tensor<?x5xf32>
}

// -----
// Another value; a pad that would need more dimensions; and an op that is no pad.
// spares: slice/pinned-pad-of-pad
func.func @kept_before_nofold(%x: tensor<2x2xf32>, %v: f32, %w: f32) -> (tensor<2x5xf32>, tensor<12xf32>, tensor<2x2x2xf32>) {
  %p = tensor.pad %x low[0, 2] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<2x2xf32> to tensor<2x4xf32>
  %a = tensor.pad %p nofold low[0, 0] high[0, 1] { ^bb0(%i: index, %j: index): tensor.yield %w : f32 } : tensor<2x4xf32> to tensor<2x5xf32>
  %flat = tensor.collapse_shape %p [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %b = tensor.pad %flat nofold low[4] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<8xf32> to tensor<12xf32>
  %e = tensor.empty() : tensor<2x2x2xf32>
  %c = linalg.pack %p padding_value(%v : f32) inner_dims_pos = [1] inner_tiles = [2] into %e {kept} : tensor<2x4xf32> -> tensor<2x2x2xf32>
  return %a, %b, %c : tensor<2x5xf32>, tensor<12xf32>, tensor<2x2x2xf32>
}
