"""Six layers that each pack, multiply and unpack, in a function whose name is hostile to HTML."""

PLAIN, PACKED, TILES = (
    "tensor<8x8xf32>",
    "tensor<2x2x4x4xf32>",
    "inner_dims_pos = [0, 1] inner_tiles = [4, 4]",
)
print(f'func.func @"</script><img src=x>"(%x0: {PLAIN}, %w: {PACKED}) -> {PLAIN} {{')
print(f"  %plain = tensor.empty() : {PLAIN}\n  %packed = tensor.empty() : {PACKED}")
for i in range(6):
    print(f"  %p{i} = linalg.pack %x{i} {TILES} into %packed : {PLAIN} -> {PACKED}")
    print(f"  %m{i} = linalg.mmt4d ins(%p{i}, %w : {PACKED}, {PACKED}) outs(%w : {PACKED}) -> {PACKED}")
    print(f"  %u{i} = linalg.unpack %m{i} {TILES} into %plain : {PACKED} -> {PLAIN}")
    print(f"  %x{i + 1} = math.tanh %u{i} : {PLAIN}")
print(f"  return %x6 : {PLAIN}\n}}")
