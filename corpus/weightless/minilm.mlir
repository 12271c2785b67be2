// The structure of sentence-transformers/all-MiniLM-L6-v2, without its weights.
// Sentence Transformers, from MiniLM by Wang et al. (Microsoft), 2020. Licence: Apache-2.0.
#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map3 = affine_map<(d0, d1, d2) -> (d2)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0) -> (d0)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map7 = affine_map<(d0, d1, d2, d3) -> ()>
#map8 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map12 = affine_map<(d0, d1) -> (d1)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<1x128xi64>, %arg1: tensor<1x128xi64>, %arg2: tensor<1x128xi64>) -> tensor<1x128x384xf32> {
    %c1_i64 = arith.constant 1 : i64
    %c0_i64 = arith.constant 0 : i64
    %c128_i64 = arith.constant 128 : i64
    %c512 = arith.constant 512 : index
    %c30522 = arith.constant 30522 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant 1.000000e+00 : f32
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_5 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_6 = arith.constant dense<true> : tensor<i1>
    %cst_7 = arith.constant dense_resource<torch_tensor_384_torch.float32_55> : tensor<384xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_384_torch.float32_54> : tensor<384xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_384_torch.float32_53> : tensor<384xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32_5> : tensor<384x1536xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_1536_torch.float32_5> : tensor<1536xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32_5> : tensor<1536x384xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_384_torch.float32_52> : tensor<384xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_384_torch.float32_51> : tensor<384xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_384_torch.float32_50> : tensor<384xf32>
    %cst_16 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_23> : tensor<384x384xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_384_torch.float32_49> : tensor<384xf32>
    %cst_18 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_22> : tensor<384x384xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_384_torch.float32_48> : tensor<384xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_21> : tensor<384x384xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_384_torch.float32_47> : tensor<384xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_20> : tensor<384x384xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_384_torch.float32_46> : tensor<384xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_384_torch.float32_45> : tensor<384xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_384_torch.float32_44> : tensor<384xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32_4> : tensor<384x1536xf32>
    %cst_27 = arith.constant dense_resource<torch_tensor_1536_torch.float32_4> : tensor<1536xf32>
    %cst_28 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32_4> : tensor<1536x384xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_384_torch.float32_43> : tensor<384xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_384_torch.float32_42> : tensor<384xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_384_torch.float32_41> : tensor<384xf32>
    %cst_32 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_19> : tensor<384x384xf32>
    %cst_33 = arith.constant dense_resource<torch_tensor_384_torch.float32_40> : tensor<384xf32>
    %cst_34 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_18> : tensor<384x384xf32>
    %cst_35 = arith.constant dense_resource<torch_tensor_384_torch.float32_39> : tensor<384xf32>
    %cst_36 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_17> : tensor<384x384xf32>
    %cst_37 = arith.constant dense_resource<torch_tensor_384_torch.float32_38> : tensor<384xf32>
    %cst_38 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_16> : tensor<384x384xf32>
    %cst_39 = arith.constant dense_resource<torch_tensor_384_torch.float32_37> : tensor<384xf32>
    %cst_40 = arith.constant dense_resource<torch_tensor_384_torch.float32_36> : tensor<384xf32>
    %cst_41 = arith.constant dense_resource<torch_tensor_384_torch.float32_35> : tensor<384xf32>
    %cst_42 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32_3> : tensor<384x1536xf32>
    %cst_43 = arith.constant dense_resource<torch_tensor_1536_torch.float32_3> : tensor<1536xf32>
    %cst_44 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32_3> : tensor<1536x384xf32>
    %cst_45 = arith.constant dense_resource<torch_tensor_384_torch.float32_34> : tensor<384xf32>
    %cst_46 = arith.constant dense_resource<torch_tensor_384_torch.float32_33> : tensor<384xf32>
    %cst_47 = arith.constant dense_resource<torch_tensor_384_torch.float32_32> : tensor<384xf32>
    %cst_48 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_15> : tensor<384x384xf32>
    %cst_49 = arith.constant dense_resource<torch_tensor_384_torch.float32_31> : tensor<384xf32>
    %cst_50 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_14> : tensor<384x384xf32>
    %cst_51 = arith.constant dense_resource<torch_tensor_384_torch.float32_30> : tensor<384xf32>
    %cst_52 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_13> : tensor<384x384xf32>
    %cst_53 = arith.constant dense_resource<torch_tensor_384_torch.float32_29> : tensor<384xf32>
    %cst_54 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_12> : tensor<384x384xf32>
    %cst_55 = arith.constant dense_resource<torch_tensor_384_torch.float32_28> : tensor<384xf32>
    %cst_56 = arith.constant dense_resource<torch_tensor_384_torch.float32_27> : tensor<384xf32>
    %cst_57 = arith.constant dense_resource<torch_tensor_384_torch.float32_26> : tensor<384xf32>
    %cst_58 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32_2> : tensor<384x1536xf32>
    %cst_59 = arith.constant dense_resource<torch_tensor_1536_torch.float32_2> : tensor<1536xf32>
    %cst_60 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32_2> : tensor<1536x384xf32>
    %cst_61 = arith.constant dense_resource<torch_tensor_384_torch.float32_25> : tensor<384xf32>
    %cst_62 = arith.constant dense_resource<torch_tensor_384_torch.float32_24> : tensor<384xf32>
    %cst_63 = arith.constant dense_resource<torch_tensor_384_torch.float32_23> : tensor<384xf32>
    %cst_64 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_11> : tensor<384x384xf32>
    %cst_65 = arith.constant dense_resource<torch_tensor_384_torch.float32_22> : tensor<384xf32>
    %cst_66 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_10> : tensor<384x384xf32>
    %cst_67 = arith.constant dense_resource<torch_tensor_384_torch.float32_21> : tensor<384xf32>
    %cst_68 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_9> : tensor<384x384xf32>
    %cst_69 = arith.constant dense_resource<torch_tensor_384_torch.float32_20> : tensor<384xf32>
    %cst_70 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_8> : tensor<384x384xf32>
    %cst_71 = arith.constant dense_resource<torch_tensor_384_torch.float32_19> : tensor<384xf32>
    %cst_72 = arith.constant dense_resource<torch_tensor_384_torch.float32_18> : tensor<384xf32>
    %cst_73 = arith.constant dense_resource<torch_tensor_384_torch.float32_17> : tensor<384xf32>
    %cst_74 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32_1> : tensor<384x1536xf32>
    %cst_75 = arith.constant dense_resource<torch_tensor_1536_torch.float32_1> : tensor<1536xf32>
    %cst_76 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32_1> : tensor<1536x384xf32>
    %cst_77 = arith.constant dense_resource<torch_tensor_384_torch.float32_16> : tensor<384xf32>
    %cst_78 = arith.constant dense_resource<torch_tensor_384_torch.float32_15> : tensor<384xf32>
    %cst_79 = arith.constant dense_resource<torch_tensor_384_torch.float32_14> : tensor<384xf32>
    %cst_80 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_7> : tensor<384x384xf32>
    %cst_81 = arith.constant dense_resource<torch_tensor_384_torch.float32_13> : tensor<384xf32>
    %cst_82 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_6> : tensor<384x384xf32>
    %cst_83 = arith.constant dense_resource<torch_tensor_384_torch.float32_12> : tensor<384xf32>
    %cst_84 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_5> : tensor<384x384xf32>
    %cst_85 = arith.constant dense_resource<torch_tensor_384_torch.float32_11> : tensor<384xf32>
    %cst_86 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_4> : tensor<384x384xf32>
    %cst_87 = arith.constant dense_resource<torch_tensor_384_torch.float32_10> : tensor<384xf32>
    %cst_88 = arith.constant dense_resource<torch_tensor_384_torch.float32_9> : tensor<384xf32>
    %cst_89 = arith.constant dense_resource<torch_tensor_384_torch.float32_8> : tensor<384xf32>
    %cst_90 = arith.constant dense_resource<torch_tensor_384_1536_torch.float32> : tensor<384x1536xf32>
    %cst_91 = arith.constant dense_resource<torch_tensor_1536_torch.float32> : tensor<1536xf32>
    %cst_92 = arith.constant dense_resource<torch_tensor_1536_384_torch.float32> : tensor<1536x384xf32>
    %cst_93 = arith.constant dense_resource<torch_tensor_384_torch.float32_7> : tensor<384xf32>
    %cst_94 = arith.constant dense_resource<torch_tensor_384_torch.float32_6> : tensor<384xf32>
    %cst_95 = arith.constant dense_resource<torch_tensor_384_torch.float32_5> : tensor<384xf32>
    %cst_96 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_3> : tensor<384x384xf32>
    %cst_97 = arith.constant 0.17677669529663689 : f64
    %cst_98 = arith.constant dense_resource<torch_tensor_384_torch.float32_4> : tensor<384xf32>
    %cst_99 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_2> : tensor<384x384xf32>
    %cst_100 = arith.constant dense_resource<torch_tensor_384_torch.float32_3> : tensor<384xf32>
    %cst_101 = arith.constant dense_resource<torch_tensor_384_384_torch.float32_1> : tensor<384x384xf32>
    %cst_102 = arith.constant dense_resource<torch_tensor_384_torch.float32_2> : tensor<384xf32>
    %cst_103 = arith.constant dense_resource<torch_tensor_384_384_torch.float32> : tensor<384x384xf32>
    %cst_104 = arith.constant dense_resource<torch_tensor_384_torch.float32_1> : tensor<384xf32>
    %cst_105 = arith.constant dense_resource<torch_tensor_384_torch.float32> : tensor<384xf32>
    %cst_106 = arith.constant 9.9999999999999998E-13 : f64
    %cst_107 = arith.constant dense_resource<torch_tensor_512_384_torch.float32> : tensor<512x384xf32>
    %cst_108 = arith.constant dense_resource<torch_tensor_2_384_torch.float32> : tensor<2x384xf32>
    %cst_109 = arith.constant dense_resource<torch_tensor_30522_384_torch.float32> : tensor<30522x384xf32>
    %cst_110 = arith.constant 3.840000e+02 : f64
    %cst_111 = arith.constant 3.840000e+02 : f32
    %cst_112 = arith.constant 1.41421354 : f32
    %cst_113 = arith.constant dense_resource<torch_tensor_1_512_torch.int64> : tensor<1x512xi64>
    %extracted_slice = tensor.extract_slice %cst_113[0, 0] [1, 128] [1, 1] : tensor<1x512xi64> to tensor<1x128xi64>
    %0 = tensor.empty() : tensor<1x128x384xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x128xi64>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: i64, %out: f32):
      %436 = arith.index_cast %in : i64 to index
      %437 = linalg.index 2 : index
      %438 = arith.cmpi slt, %436, %c30522 : index
      cf.assert %438, "index must be smaller than dim size"
      %439 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %439, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_109[%436, %437] : tensor<30522x384xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x128x384xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<1x128xi64>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: i64, %out: f32):
      %436 = arith.index_cast %in : i64 to index
      %437 = linalg.index 2 : index
      %438 = arith.cmpi slt, %436, %c2 : index
      cf.assert %438, "index must be smaller than dim size"
      %439 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %439, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_108[%436, %437] : tensor<2x384xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x128x384xf32>
    %3 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %2 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x128xi64>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: i64, %out: f32):
      %436 = arith.index_cast %in : i64 to index
      %437 = linalg.index 2 : index
      %438 = arith.cmpi slt, %436, %c512 : index
      cf.assert %438, "index must be smaller than dim size"
      %439 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %439, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_107[%436, %437] : tensor<512x384xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x128x384xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%3, %4 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %6 = tensor.empty() : tensor<1x128x384xf64>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %8 = tensor.empty() : tensor<1x128x1xf64>
    %9 = linalg.fill ins(%cst : f64) outs(%8 : tensor<1x128x1xf64>) -> tensor<1x128x1xf64>
    %10 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%7 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %11 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%7, %11 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %12 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%13 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %16 = tensor.empty() : tensor<1x128x1xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %18 = linalg.fill ins(%cst_0 : f32) outs(%16 : tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%5 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%21 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5, %20 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%23, %22 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24, %cst_105 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%25, %cst_104 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %27 = tensor.empty() : tensor<1x128xi1>
    %28 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<1x128xi64>) outs(%27 : tensor<1x128xi1>) {
    ^bb0(%in: i64, %out: i1):
      %436 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %436 : i1
    } -> tensor<1x128xi1>
    %29 = tensor.empty() : tensor<1xi64>
    %30 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%29 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %31 = tensor.empty() : tensor<128xi64>
    %32 = linalg.generic {indexing_maps = [#map5], iterator_types = ["parallel"]} outs(%31 : tensor<128xi64>) {
    ^bb0(%out: i64):
      %436 = linalg.index 0 : index
      %437 = arith.index_cast %436 : index to i64
      linalg.yield %437 : i64
    } -> tensor<128xi64>
    %expanded = tensor.expand_shape %30 [[0, 1, 2, 3]] output_shape [1, 1, 1, 1] : tensor<1xi64> into tensor<1x1x1x1xi64>
    %expanded_114 = tensor.expand_shape %32 [[0, 1, 2, 3]] output_shape [1, 1, 128, 1] : tensor<128xi64> into tensor<1x1x128x1xi64>
    %expanded_115 = tensor.expand_shape %32 [[0, 1, 2, 3]] output_shape [1, 1, 1, 128] : tensor<128xi64> into tensor<1x1x1x128xi64>
    %33 = tensor.empty() : tensor<1x1x128x1xi1>
    %34 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_114 : tensor<1x1x128x1xi64>) outs(%33 : tensor<1x1x128x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %436 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %436 : i1
    } -> tensor<1x1x128x1xi1>
    %35 = linalg.generic {indexing_maps = [#map7, #map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_6, %34 : tensor<i1>, tensor<1x1x128x1xi1>) outs(%33 : tensor<1x1x128x1xi1>) {
    ^bb0(%in: i1, %in_276: i1, %out: i1):
      %436 = arith.andi %in, %in_276 : i1
      linalg.yield %436 : i1
    } -> tensor<1x1x128x1xi1>
    %36 = tensor.empty() : tensor<1x1x1x128xi1>
    %37 = linalg.generic {indexing_maps = [#map8, #map9, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_115 : tensor<1x1x1x1xi64>, tensor<1x1x1x128xi64>) outs(%36 : tensor<1x1x1x128xi1>) {
    ^bb0(%in: i64, %in_276: i64, %out: i1):
      %436 = arith.cmpi slt, %in, %c0_i64 : i64
      %437 = arith.addi %in, %c1_i64 : i64
      %438 = arith.select %436, %437, %in : i64
      %439 = arith.index_cast %438 : i64 to index
      %440 = arith.cmpi slt, %in_276, %c0_i64 : i64
      %441 = arith.addi %in_276, %c128_i64 : i64
      %442 = arith.select %440, %441, %in_276 : i64
      %443 = arith.index_cast %442 : i64 to index
      %extracted = tensor.extract %28[%439, %443] : tensor<1x128xi1>
      linalg.yield %extracted : i1
    } -> tensor<1x1x1x128xi1>
    %38 = tensor.empty() : tensor<1x1x128x128xi1>
    %39 = linalg.generic {indexing_maps = [#map10, #map11, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%35, %37 : tensor<1x1x128x1xi1>, tensor<1x1x1x128xi1>) outs(%38 : tensor<1x1x128x128xi1>) {
    ^bb0(%in: i1, %in_276: i1, %out: i1):
      %436 = arith.andi %in, %in_276 : i1
      linalg.yield %436 : i1
    } -> tensor<1x1x128x128xi1>
    %40 = tensor.empty() : tensor<1x1x128x128xf32>
    %41 = linalg.generic {indexing_maps = [#map6, #map7, #map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%39, %cst_5, %cst_4 : tensor<1x1x128x128xi1>, tensor<f32>, tensor<f32>) outs(%40 : tensor<1x1x128x128xf32>) {
    ^bb0(%in: i1, %in_276: f32, %in_277: f32, %out: f32):
      %436 = arith.select %in, %in_276, %in_277 : f32
      linalg.yield %436 : f32
    } -> tensor<1x1x128x128xf32>
    %collapsed = tensor.collapse_shape %26 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %42 = tensor.empty() : tensor<384x384xf32>
    %transposed = linalg.transpose ins(%cst_103 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %43 = tensor.empty() : tensor<128x384xf32>
    %44 = linalg.fill ins(%cst_0 : f32) outs(%43 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %45 = linalg.matmul ins(%collapsed, %transposed : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %46 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_102 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %47 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%45, %46 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_116 = tensor.expand_shape %47 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %48 = tensor.empty() : tensor<1x12x128x32xf32>
    %transposed_117 = linalg.transpose ins(%expanded_116 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_118 = linalg.transpose ins(%cst_101 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %49 = linalg.matmul ins(%collapsed, %transposed_118 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %50 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_100 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %51 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%49, %50 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_119 = tensor.expand_shape %51 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_120 = linalg.transpose ins(%cst_99 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %52 = linalg.matmul ins(%collapsed, %transposed_120 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %53 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_98 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %54 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%52, %53 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_121 = tensor.expand_shape %54 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_122 = linalg.transpose ins(%expanded_121 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %55 = tensor.empty() : tensor<1x12x32x128xf32>
    %transposed_123 = linalg.transpose ins(%expanded_119 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_124 = tensor.collapse_shape %transposed_117 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_125 = tensor.collapse_shape %transposed_123 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %56 = tensor.empty() : tensor<12x128x128xf32>
    %57 = linalg.fill ins(%cst_0 : f32) outs(%56 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %58 = linalg.batch_matmul ins(%collapsed_124, %collapsed_125 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_126 = tensor.expand_shape %58 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %59 = tensor.empty() : tensor<1x12x128x128xf32>
    %60 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_126 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %61 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %62 = tensor.empty() : tensor<1x12x128xi64>
    %63 = linalg.fill ins(%c0_i64 : i64) outs(%62 : tensor<1x12x128xi64>) -> tensor<1x12x128xi64>
    %64 = tensor.empty() : tensor<1x12x128xf32>
    %65 = linalg.fill ins(%cst_1 : f32) outs(%64 : tensor<1x12x128xf32>) -> tensor<1x12x128xf32>
    %66:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%61 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_127 = tensor.expand_shape %66#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %67 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%61, %expanded_127 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %68 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%67 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %69 = tensor.empty() : tensor<1x12x128x1xf32>
    %70 = linalg.fill ins(%cst_0 : f32) outs(%69 : tensor<1x12x128x1xf32>) -> tensor<1x12x128x1xf32>
    %71 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%68 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %72 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%68, %71 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_128 = tensor.collapse_shape %72 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_129 = tensor.collapse_shape %transposed_122 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %73 = tensor.empty() : tensor<12x128x32xf32>
    %74 = linalg.fill ins(%cst_0 : f32) outs(%73 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %75 = linalg.batch_matmul ins(%collapsed_128, %collapsed_129 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_130 = tensor.expand_shape %75 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %76 = tensor.empty() : tensor<1x128x12x32xf32>
    %transposed_131 = linalg.transpose ins(%expanded_130 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_132 = tensor.collapse_shape %transposed_131 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_133 = linalg.transpose ins(%cst_96 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %77 = linalg.matmul ins(%collapsed_132, %transposed_133 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %78 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_95 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %79 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%77, %78 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_134 = tensor.expand_shape %79 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_134, %26 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%80 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %82 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%81 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %83 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%82 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %84 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %83 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %85 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84, %84 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %86 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%85 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %87 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%86 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %88 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%87 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %89 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%80 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%89 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%80, %90 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93, %92 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %95 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%94, %cst_94 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %96 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95, %cst_93 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_135 = tensor.collapse_shape %96 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %97 = tensor.empty() : tensor<384x1536xf32>
    %transposed_136 = linalg.transpose ins(%cst_92 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %98 = tensor.empty() : tensor<128x1536xf32>
    %99 = linalg.fill ins(%cst_0 : f32) outs(%98 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %100 = linalg.matmul ins(%collapsed_135, %transposed_136 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %101 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_91 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %102 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%100, %101 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_137 = tensor.expand_shape %102 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %103 = tensor.empty() : tensor<1x128x1536xf32>
    %104 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_137 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_138 = tensor.collapse_shape %104 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %105 = tensor.empty() : tensor<1536x384xf32>
    %transposed_139 = linalg.transpose ins(%cst_90 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %106 = linalg.matmul ins(%collapsed_138, %transposed_139 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %107 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_89 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %108 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%106, %107 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_140 = tensor.expand_shape %108 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %109 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_140, %96 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %111 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%110 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %112 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%111 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %113 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%110, %112 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %114 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%113, %113 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %115 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%114 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %116 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%115 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %117 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%116 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %118 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%109 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %120 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%117 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %121 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%120 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %122 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%109, %119 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %123 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%122, %121 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %124 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123, %cst_88 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %125 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%124, %cst_87 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_141 = tensor.collapse_shape %125 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_142 = linalg.transpose ins(%cst_86 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %126 = linalg.matmul ins(%collapsed_141, %transposed_142 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %127 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_85 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %128 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%126, %127 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_143 = tensor.expand_shape %128 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_144 = linalg.transpose ins(%expanded_143 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_145 = linalg.transpose ins(%cst_84 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %129 = linalg.matmul ins(%collapsed_141, %transposed_145 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %130 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_83 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %131 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%129, %130 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_146 = tensor.expand_shape %131 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_147 = linalg.transpose ins(%cst_82 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %132 = linalg.matmul ins(%collapsed_141, %transposed_147 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %133 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_81 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %134 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%132, %133 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_148 = tensor.expand_shape %134 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_149 = linalg.transpose ins(%expanded_148 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_150 = linalg.transpose ins(%expanded_146 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_151 = tensor.collapse_shape %transposed_144 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_152 = tensor.collapse_shape %transposed_150 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %135 = linalg.batch_matmul ins(%collapsed_151, %collapsed_152 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_153 = tensor.expand_shape %135 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %136 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_153 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %137 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%136, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %138:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%137 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_154 = tensor.expand_shape %138#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %139 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%137, %expanded_154 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %140 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%139 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %141 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%140 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %142 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%140, %141 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_155 = tensor.collapse_shape %142 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_156 = tensor.collapse_shape %transposed_149 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %143 = linalg.batch_matmul ins(%collapsed_155, %collapsed_156 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_157 = tensor.expand_shape %143 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %transposed_158 = linalg.transpose ins(%expanded_157 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_159 = tensor.collapse_shape %transposed_158 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_160 = linalg.transpose ins(%cst_80 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %144 = linalg.matmul ins(%collapsed_159, %transposed_160 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %145 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_79 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %146 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%144, %145 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_161 = tensor.expand_shape %146 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %147 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_161, %125 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %148 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%147 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %149 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%148 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %150 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%149 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %151 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%148, %150 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %152 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%151, %151 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %153 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%152 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %154 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%153 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %155 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%154 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %156 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%147 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %157 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%156 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %158 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%155 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %159 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%158 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %160 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%147, %157 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %161 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%160, %159 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %162 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%161, %cst_78 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %163 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%162, %cst_77 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_162 = tensor.collapse_shape %163 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_163 = linalg.transpose ins(%cst_76 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %164 = linalg.matmul ins(%collapsed_162, %transposed_163 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %165 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_75 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %166 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%164, %165 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_164 = tensor.expand_shape %166 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %167 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_164 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_165 = tensor.collapse_shape %167 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %transposed_166 = linalg.transpose ins(%cst_74 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %168 = linalg.matmul ins(%collapsed_165, %transposed_166 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %169 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_73 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %170 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%168, %169 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_167 = tensor.expand_shape %170 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %171 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_167, %163 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %172 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%171 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %173 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%172 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %174 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%173 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %175 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%172, %174 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %176 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%175, %175 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %177 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%176 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %178 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%177 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %179 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%178 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %180 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%171 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %181 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%180 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %182 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%179 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %183 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%182 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %184 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%171, %181 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %185 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%184, %183 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %186 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%185, %cst_72 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %187 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%186, %cst_71 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_168 = tensor.collapse_shape %187 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_169 = linalg.transpose ins(%cst_70 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %188 = linalg.matmul ins(%collapsed_168, %transposed_169 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %189 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_69 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %190 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%188, %189 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_170 = tensor.expand_shape %190 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_171 = linalg.transpose ins(%expanded_170 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_172 = linalg.transpose ins(%cst_68 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %191 = linalg.matmul ins(%collapsed_168, %transposed_172 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %192 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_67 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %193 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%191, %192 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_173 = tensor.expand_shape %193 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_174 = linalg.transpose ins(%cst_66 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %194 = linalg.matmul ins(%collapsed_168, %transposed_174 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %195 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_65 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %196 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%194, %195 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_175 = tensor.expand_shape %196 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_176 = linalg.transpose ins(%expanded_175 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_177 = linalg.transpose ins(%expanded_173 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_178 = tensor.collapse_shape %transposed_171 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_179 = tensor.collapse_shape %transposed_177 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %197 = linalg.batch_matmul ins(%collapsed_178, %collapsed_179 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_180 = tensor.expand_shape %197 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %198 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_180 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %199 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%198, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %200:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%199 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_181 = tensor.expand_shape %200#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %201 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%199, %expanded_181 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %202 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%201 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %203 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%202 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %204 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%202, %203 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_182 = tensor.collapse_shape %204 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_183 = tensor.collapse_shape %transposed_176 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %205 = linalg.batch_matmul ins(%collapsed_182, %collapsed_183 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_184 = tensor.expand_shape %205 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %transposed_185 = linalg.transpose ins(%expanded_184 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_186 = tensor.collapse_shape %transposed_185 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_187 = linalg.transpose ins(%cst_64 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %206 = linalg.matmul ins(%collapsed_186, %transposed_187 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %207 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_63 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %208 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%206, %207 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_188 = tensor.expand_shape %208 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %209 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_188, %187 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %210 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%209 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %211 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%210 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %212 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%211 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %213 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%210, %212 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %214 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%213, %213 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %215 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%214 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %216 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%215 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %217 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%216 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %218 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%209 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %219 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%218 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %220 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%217 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %221 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%220 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %222 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%209, %219 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %223 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%222, %221 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %224 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%223, %cst_62 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %225 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%224, %cst_61 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_189 = tensor.collapse_shape %225 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_190 = linalg.transpose ins(%cst_60 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %226 = linalg.matmul ins(%collapsed_189, %transposed_190 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %227 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_59 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %228 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%226, %227 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_191 = tensor.expand_shape %228 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %229 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_191 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_192 = tensor.collapse_shape %229 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %transposed_193 = linalg.transpose ins(%cst_58 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %230 = linalg.matmul ins(%collapsed_192, %transposed_193 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %231 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_57 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %232 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%230, %231 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_194 = tensor.expand_shape %232 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %233 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_194, %225 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %234 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%233 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %235 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%234 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %236 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%235 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %237 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%234, %236 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %238 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%237, %237 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %239 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%238 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %240 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%239 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %241 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%240 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %242 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%233 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %243 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%242 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %244 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%241 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %245 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%244 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %246 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%233, %243 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %247 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%246, %245 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %248 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%247, %cst_56 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %249 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%248, %cst_55 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_195 = tensor.collapse_shape %249 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_196 = linalg.transpose ins(%cst_54 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %250 = linalg.matmul ins(%collapsed_195, %transposed_196 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %251 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_53 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %252 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%250, %251 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_197 = tensor.expand_shape %252 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_198 = linalg.transpose ins(%expanded_197 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_199 = linalg.transpose ins(%cst_52 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %253 = linalg.matmul ins(%collapsed_195, %transposed_199 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %254 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_51 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %255 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%253, %254 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_200 = tensor.expand_shape %255 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_201 = linalg.transpose ins(%cst_50 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %256 = linalg.matmul ins(%collapsed_195, %transposed_201 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %257 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_49 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %258 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%256, %257 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_202 = tensor.expand_shape %258 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_203 = linalg.transpose ins(%expanded_202 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_204 = linalg.transpose ins(%expanded_200 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_205 = tensor.collapse_shape %transposed_198 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_206 = tensor.collapse_shape %transposed_204 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %259 = linalg.batch_matmul ins(%collapsed_205, %collapsed_206 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_207 = tensor.expand_shape %259 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %260 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_207 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %261 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%260, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %262:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%261 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_208 = tensor.expand_shape %262#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %263 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%261, %expanded_208 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %264 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%263 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %265 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%264 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %266 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%264, %265 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_209 = tensor.collapse_shape %266 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_210 = tensor.collapse_shape %transposed_203 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %267 = linalg.batch_matmul ins(%collapsed_209, %collapsed_210 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_211 = tensor.expand_shape %267 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %transposed_212 = linalg.transpose ins(%expanded_211 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_213 = tensor.collapse_shape %transposed_212 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_214 = linalg.transpose ins(%cst_48 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %268 = linalg.matmul ins(%collapsed_213, %transposed_214 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %269 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_47 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %270 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%268, %269 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_215 = tensor.expand_shape %270 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %271 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_215, %249 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %272 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%271 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %273 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%272 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %274 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%273 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %275 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%272, %274 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %276 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%275, %275 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %277 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%276 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %278 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%277 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %279 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%278 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %280 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%271 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %281 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%280 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %282 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%279 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %283 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%282 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %284 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%271, %281 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %285 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%284, %283 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %286 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%285, %cst_46 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %287 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%286, %cst_45 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_216 = tensor.collapse_shape %287 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_217 = linalg.transpose ins(%cst_44 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %288 = linalg.matmul ins(%collapsed_216, %transposed_217 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %289 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_43 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %290 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%288, %289 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_218 = tensor.expand_shape %290 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %291 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_218 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_219 = tensor.collapse_shape %291 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %transposed_220 = linalg.transpose ins(%cst_42 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %292 = linalg.matmul ins(%collapsed_219, %transposed_220 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %293 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_41 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %294 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%292, %293 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_221 = tensor.expand_shape %294 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %295 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_221, %287 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %296 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%295 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %297 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%296 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %298 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%297 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %299 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%296, %298 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %300 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%299, %299 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %301 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%300 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %302 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%301 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %303 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%302 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %304 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%295 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %305 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%304 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %306 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%303 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %307 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%306 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %308 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%295, %305 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %309 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%308, %307 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %310 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%309, %cst_40 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %311 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%310, %cst_39 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_222 = tensor.collapse_shape %311 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_223 = linalg.transpose ins(%cst_38 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %312 = linalg.matmul ins(%collapsed_222, %transposed_223 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %313 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_37 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %314 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%312, %313 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_224 = tensor.expand_shape %314 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_225 = linalg.transpose ins(%expanded_224 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_226 = linalg.transpose ins(%cst_36 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %315 = linalg.matmul ins(%collapsed_222, %transposed_226 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %316 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_35 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %317 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%315, %316 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_227 = tensor.expand_shape %317 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_228 = linalg.transpose ins(%cst_34 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %318 = linalg.matmul ins(%collapsed_222, %transposed_228 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %319 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_33 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %320 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%318, %319 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_229 = tensor.expand_shape %320 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_230 = linalg.transpose ins(%expanded_229 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_231 = linalg.transpose ins(%expanded_227 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_232 = tensor.collapse_shape %transposed_225 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_233 = tensor.collapse_shape %transposed_231 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %321 = linalg.batch_matmul ins(%collapsed_232, %collapsed_233 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_234 = tensor.expand_shape %321 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %322 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_234 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %323 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%322, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %324:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%323 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_235 = tensor.expand_shape %324#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %325 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%323, %expanded_235 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %326 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%325 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %327 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%326 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %328 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%326, %327 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_236 = tensor.collapse_shape %328 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_237 = tensor.collapse_shape %transposed_230 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %329 = linalg.batch_matmul ins(%collapsed_236, %collapsed_237 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_238 = tensor.expand_shape %329 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %transposed_239 = linalg.transpose ins(%expanded_238 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_240 = tensor.collapse_shape %transposed_239 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_241 = linalg.transpose ins(%cst_32 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %330 = linalg.matmul ins(%collapsed_240, %transposed_241 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %331 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_31 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %332 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%330, %331 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_242 = tensor.expand_shape %332 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %333 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_242, %311 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %334 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%333 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %335 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%334 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %336 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%335 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %337 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%334, %336 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %338 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%337, %337 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %339 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%338 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %340 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%339 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %341 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%340 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %342 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%333 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %343 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%342 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %344 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%341 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %345 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%344 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %346 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%333, %343 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %347 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%346, %345 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %348 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%347, %cst_30 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %349 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%348, %cst_29 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_243 = tensor.collapse_shape %349 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_244 = linalg.transpose ins(%cst_28 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %350 = linalg.matmul ins(%collapsed_243, %transposed_244 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %351 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_27 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %352 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%350, %351 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_245 = tensor.expand_shape %352 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %353 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_245 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_246 = tensor.collapse_shape %353 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %transposed_247 = linalg.transpose ins(%cst_26 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %354 = linalg.matmul ins(%collapsed_246, %transposed_247 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %355 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_25 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %356 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%354, %355 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_248 = tensor.expand_shape %356 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %357 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_248, %349 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %358 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%357 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %359 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%358 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %360 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%359 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %361 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%358, %360 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %362 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%361, %361 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %363 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%362 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %364 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%363 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %365 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%364 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %366 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%357 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %367 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%366 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %368 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%365 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %369 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%368 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %370 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%357, %367 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %371 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%370, %369 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %372 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%371, %cst_24 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %373 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%372, %cst_23 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_249 = tensor.collapse_shape %373 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_250 = linalg.transpose ins(%cst_22 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %374 = linalg.matmul ins(%collapsed_249, %transposed_250 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %375 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_21 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %376 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%374, %375 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_251 = tensor.expand_shape %376 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_252 = linalg.transpose ins(%expanded_251 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_253 = linalg.transpose ins(%cst_20 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %377 = linalg.matmul ins(%collapsed_249, %transposed_253 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %378 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_19 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %379 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%377, %378 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_254 = tensor.expand_shape %379 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_255 = linalg.transpose ins(%cst_18 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %380 = linalg.matmul ins(%collapsed_249, %transposed_255 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %381 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_17 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %382 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%380, %381 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_256 = tensor.expand_shape %382 [[0, 1], [2, 3]] output_shape [1, 128, 12, 32] : tensor<128x384xf32> into tensor<1x128x12x32xf32>
    %transposed_257 = linalg.transpose ins(%expanded_256 : tensor<1x128x12x32xf32>) outs(%48 : tensor<1x12x128x32xf32>) permutation = [0, 2, 1, 3] 
    %transposed_258 = linalg.transpose ins(%expanded_254 : tensor<1x128x12x32xf32>) outs(%55 : tensor<1x12x32x128xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_259 = tensor.collapse_shape %transposed_252 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %collapsed_260 = tensor.collapse_shape %transposed_258 [[0, 1], [2], [3]] : tensor<1x12x32x128xf32> into tensor<12x32x128xf32>
    %383 = linalg.batch_matmul ins(%collapsed_259, %collapsed_260 : tensor<12x128x32xf32>, tensor<12x32x128xf32>) outs(%57 : tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %expanded_261 = tensor.expand_shape %383 [[0, 1], [2], [3]] output_shape [1, 12, 128, 128] : tensor<12x128x128xf32> into tensor<1x12x128x128xf32>
    %384 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_261 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_97 : f64 to f32
      %437 = arith.mulf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x12x128x128xf32>
    %385 = linalg.generic {indexing_maps = [#map6, #map13, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%384, %41 : tensor<1x12x128x128xf32>, tensor<1x1x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %386:2 = linalg.generic {indexing_maps = [#map6, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%385 : tensor<1x12x128x128xf32>) outs(%65, %63 : tensor<1x12x128xf32>, tensor<1x12x128xi64>) {
    ^bb0(%in: f32, %out: f32, %out_276: i64):
      %436 = linalg.index 3 : index
      %437 = arith.index_cast %436 : index to i64
      %438 = arith.maximumf %in, %out : f32
      %439 = arith.cmpf ogt, %in, %out : f32
      %440 = arith.select %439, %437, %out_276 : i64
      linalg.yield %438, %440 : f32, i64
    } -> (tensor<1x12x128xf32>, tensor<1x12x128xi64>)
    %expanded_262 = tensor.expand_shape %386#0 [[0], [1], [2, 3]] output_shape [1, 12, 128, 1] : tensor<1x12x128xf32> into tensor<1x12x128x1xf32>
    %387 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%385, %expanded_262 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %388 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%387 : tensor<1x12x128x128xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.exp %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %389 = linalg.generic {indexing_maps = [#map6, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%388 : tensor<1x12x128x128xf32>) outs(%70 : tensor<1x12x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x1xf32>
    %390 = linalg.generic {indexing_maps = [#map6, #map10, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%388, %389 : tensor<1x12x128x128xf32>, tensor<1x12x128x1xf32>) outs(%59 : tensor<1x12x128x128xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.divf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x12x128x128xf32>
    %collapsed_263 = tensor.collapse_shape %390 [[0, 1], [2], [3]] : tensor<1x12x128x128xf32> into tensor<12x128x128xf32>
    %collapsed_264 = tensor.collapse_shape %transposed_257 [[0, 1], [2], [3]] : tensor<1x12x128x32xf32> into tensor<12x128x32xf32>
    %391 = linalg.batch_matmul ins(%collapsed_263, %collapsed_264 : tensor<12x128x128xf32>, tensor<12x128x32xf32>) outs(%74 : tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %expanded_265 = tensor.expand_shape %391 [[0, 1], [2], [3]] output_shape [1, 12, 128, 32] : tensor<12x128x32xf32> into tensor<1x12x128x32xf32>
    %transposed_266 = linalg.transpose ins(%expanded_265 : tensor<1x12x128x32xf32>) outs(%76 : tensor<1x128x12x32xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_267 = tensor.collapse_shape %transposed_266 [[0, 1], [2, 3]] : tensor<1x128x12x32xf32> into tensor<128x384xf32>
    %transposed_268 = linalg.transpose ins(%cst_16 : tensor<384x384xf32>) outs(%42 : tensor<384x384xf32>) permutation = [1, 0] 
    %392 = linalg.matmul ins(%collapsed_267, %transposed_268 : tensor<128x384xf32>, tensor<384x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %393 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_15 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %394 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%392, %393 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_269 = tensor.expand_shape %394 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %395 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_269, %373 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %396 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%395 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %397 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%396 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %398 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%397 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %399 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%396, %398 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %400 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%399, %399 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %401 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%400 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %402 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%401 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %403 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%402 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %404 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%395 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %405 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%404 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %406 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%403 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %407 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%406 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %408 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%395, %405 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %409 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%408, %407 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %410 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%409, %cst_14 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %411 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%410, %cst_13 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %collapsed_270 = tensor.collapse_shape %411 [[0, 1], [2]] : tensor<1x128x384xf32> into tensor<128x384xf32>
    %transposed_271 = linalg.transpose ins(%cst_12 : tensor<1536x384xf32>) outs(%97 : tensor<384x1536xf32>) permutation = [1, 0] 
    %412 = linalg.matmul ins(%collapsed_270, %transposed_271 : tensor<128x384xf32>, tensor<384x1536xf32>) outs(%99 : tensor<128x1536xf32>) -> tensor<128x1536xf32>
    %413 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_11 : tensor<1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x1536xf32>
    %414 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%412, %413 : tensor<128x1536xf32>, tensor<128x1536xf32>) outs(%98 : tensor<128x1536xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x1536xf32>
    %expanded_272 = tensor.expand_shape %414 [[0, 1], [2]] output_shape [1, 128, 1536] : tensor<128x1536xf32> into tensor<1x128x1536xf32>
    %415 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_272 : tensor<1x128x1536xf32>) outs(%103 : tensor<1x128x1536xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_112 : f32
      %437 = math.erf %436 : f32
      %438 = arith.addf %437, %cst_2 : f32
      %439 = arith.mulf %438, %cst_3 : f32
      %440 = arith.mulf %in, %439 : f32
      linalg.yield %440 : f32
    } -> tensor<1x128x1536xf32>
    %collapsed_273 = tensor.collapse_shape %415 [[0, 1], [2]] : tensor<1x128x1536xf32> into tensor<128x1536xf32>
    %transposed_274 = linalg.transpose ins(%cst_10 : tensor<384x1536xf32>) outs(%105 : tensor<1536x384xf32>) permutation = [1, 0] 
    %416 = linalg.matmul ins(%collapsed_273, %transposed_274 : tensor<128x1536xf32>, tensor<1536x384xf32>) outs(%44 : tensor<128x384xf32>) -> tensor<128x384xf32>
    %417 = linalg.generic {indexing_maps = [#map12, #map4], iterator_types = ["parallel", "parallel"]} ins(%cst_9 : tensor<384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<128x384xf32>
    %418 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%416, %417 : tensor<128x384xf32>, tensor<128x384xf32>) outs(%43 : tensor<128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<128x384xf32>
    %expanded_275 = tensor.expand_shape %418 [[0, 1], [2]] output_shape [1, 128, 384] : tensor<128x384xf32> into tensor<1x128x384xf32>
    %419 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_275, %411 : tensor<1x128x384xf32>, tensor<1x128x384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %420 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%419 : tensor<1x128x384xf32>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f32, %out: f64):
      %436 = arith.extf %in : f32 to f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %421 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%420 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %422 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%421 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %423 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%420, %422 : tensor<1x128x384xf64>, tensor<1x128x1xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.subf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %424 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%423, %423 : tensor<1x128x384xf64>, tensor<1x128x384xf64>) outs(%6 : tensor<1x128x384xf64>) {
    ^bb0(%in: f64, %in_276: f64, %out: f64):
      %436 = arith.mulf %in, %in_276 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x384xf64>
    %425 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%424 : tensor<1x128x384xf64>) outs(%9 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.addf %in, %out : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %426 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%425 : tensor<1x128x1xf64>) outs(%8 : tensor<1x128x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %436 = arith.divf %in, %cst_110 : f64
      linalg.yield %436 : f64
    } -> tensor<1x128x1xf64>
    %427 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%426 : tensor<1x128x1xf64>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %436 = arith.truncf %in : f64 to f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %428 = linalg.generic {indexing_maps = [#map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%419 : tensor<1x128x384xf32>) outs(%18 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.addf %in, %out : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %429 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%428 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.divf %in, %cst_111 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %430 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%427 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = arith.truncf %cst_106 : f64 to f32
      %437 = arith.addf %in, %436 : f32
      linalg.yield %437 : f32
    } -> tensor<1x128x1xf32>
    %431 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%430 : tensor<1x128x1xf32>) outs(%16 : tensor<1x128x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %436 = math.rsqrt %in : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x1xf32>
    %432 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%419, %429 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.subf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %433 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%432, %431 : tensor<1x128x384xf32>, tensor<1x128x1xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %434 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%433, %cst_8 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.mulf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    %435 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%434, %cst_7 : tensor<1x128x384xf32>, tensor<384xf32>) outs(%0 : tensor<1x128x384xf32>) {
    ^bb0(%in: f32, %in_276: f32, %out: f32):
      %436 = arith.addf %in, %in_276 : f32
      linalg.yield %436 : f32
    } -> tensor<1x128x384xf32>
    return %435 : tensor<1x128x384xf32>
  }
}
