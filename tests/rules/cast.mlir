// One cast forgets sizes and the other asserts them.
// fires: fuse/elementwise
// inputs: _, 3x4xf32
!known = tensor<3x4xf32>
!any = tensor<?x?xf32>
func.func @both_ways(%x: !known, %y: !any) -> !known {
  %n = linalg.negf ins(%x : !known) outs(%x : !known) -> !known
  %loose = tensor.cast %n : !known to !any
  %s = linalg.add ins(%loose, %y : !any, !any) outs(%y : !any) -> !any
  %r = tensor.cast %s : !any to !known
  return %r : !known
}

// -----
// The cast tells the size only after the assert, which must go on seeing the real one.
// fires: cast/identity
// inputs: 4xf32
func.func @after_assert(%x: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %size = tensor.dim %x, %c0 : tensor<?xf32>
  %fits = arith.cmpi eq, %size, %c4 : index
  cf.assert %fits, "four elements"
  %known = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  %n = linalg.negf ins(%known : tensor<4xf32>) outs(%known : tensor<4xf32>) -> tensor<4xf32>
  return %n : tensor<4xf32>
}

// -----
// A cast that only forgets sizes is no op at all.
// spares: cast/identity
func.func @only_forgets(%x: tensor<3xf32>) -> tensor<?xf32> {
  %loose = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  return %loose : tensor<?xf32>
}
