// An unpack, a negation and a pack: only the negation is needed.
!packed = tensor<4x16x4xf32>
!plain = tensor<16x16xf32>
func.func @round_trip(%x: !packed) -> !packed {
  %e = tensor.empty() : !plain
  %u = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %e : !packed -> !plain
  %n = linalg.negf ins(%u : !plain) outs(%e : !plain) -> !plain
  %d = tensor.empty() : !packed
  %p = linalg.pack %n inner_dims_pos = [0] inner_tiles = [4] into %d : !plain -> !packed
  return %p : !packed
}
