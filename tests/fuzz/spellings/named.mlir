!m = tensor<4x4xf32>
func.func @named(%m: !m, %b: tensor<2x4x4xf32>, %v: tensor<4xf32>, %f: f32, %n: index) {
  %0 = linalg.matmul_transpose_a ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %1 = linalg.batch_matmul_transpose_b {tag} ins(%b, %b : !b, !b) outs(%b : !b) -> !b
  %2 = linalg.matmul_unsigned ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %3 = linalg.elemwise_unary {fun = #linalg.unary_fn<exp>} ins(%m : !m) outs(%m : !m) -> !m
  %4 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  %5 = linalg.map ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) (%x: f32) { linalg.yield %f : f32 }
  %6 = bufferization.to_memref %v : memref<4xf32>
  %7 = bufferization.to_tensor %6 restrict : memref<4xf32, strided<[1], offset: ?>>
  %8 = memref.expand_shape %6 [[0, 1]] : memref<?xf32> into memref<?x2xf32>
  %9 = "tensor.unpack"(%b, %m) {operand_segment_sizes = array<i32: 1, 1, 0>} : (!b, !m) -> !m
  scf.foreach_thread (%i) in (%n) { scf.foreach_thread.perform_concurrently {} }
  %w = arith.constant dense_resource<w> : tensor<1xf32>
  %h = arith.constant dense<"0x0000803F"> : tensor<1xf32>
  return
}
{-# dialect_resources: { builtin: { w: "0x040000000000803F" } } #-}
