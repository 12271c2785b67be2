!t = tensor<8x8xf32>
func.func @main(%x: !t, %weights: !t, %bias: !t) -> !t {
  %e = tensor.empty() : !t
  %t = linalg.transpose ins(%weights : !t) outs(%e : !t) permutation = [1, 0]
  %y = linalg.matmul ins(%x, %t : !t, !t) outs(%bias : !t) -> !t
  return %y : !t
}
