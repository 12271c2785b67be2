// The structure of Xenova/all-MiniLM-L6-v2, without its weights.
// Xenova's ONNX conversion of Sentence Transformers' model. Licence: Apache-2.0.
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> ()>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map6 = affine_map<(d0, d1, d2) -> ()>
#map7 = affine_map<(d0, d1, d2) -> (d2)>
#map8 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
#map10 = affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, 0, 0, d3)>
#map13 = affine_map<(d0, d1) -> (d0, 0)>
"builtin.module"() ({
  "util.func"() <{function_type = (!hal.buffer_view, !hal.buffer_view, !hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view, inlining_policy = #util.inline.never, sym_name = "main$async"}> ({
  ^bb0(%arg3: !hal.buffer_view, %arg4: !hal.buffer_view, %arg5: !hal.buffer_view, %arg6: !hal.fence, %arg7: !hal.fence):
    %7 = "arith.constant"() <{value = 512 : i64}> : () -> i64
    %8 = "arith.constant"() <{value = 30522 : i64}> : () -> i64
    %9 = "arith.constant"() <{value = 0 : i64}> : () -> i64
    %10 = "arith.constant"() <{value = 2 : i64}> : () -> i64
    %11 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
    %12 = "arith.constant"() <{value = 0xFF800000 : f32}> : () -> f32
    %13 = "arith.constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %14 = "arith.constant"() <{value = dense<1.41421354> : tensor<f32>}> : () -> tensor<f32>
    %15 = "arith.constant"() <{value = dense<5.65685415> : tensor<f32>}> : () -> tensor<f32>
    %16 = "arith.constant"() <{value = dense<9.99999996E-13> : tensor<f32>}> : () -> tensor<f32>
    %17 = "arith.constant"() <{value = dense<-3.40282347E+38> : tensor<f32>}> : () -> tensor<f32>
    %18 = "arith.constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %19 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1x512xi64>}> : () -> tensor<1x512xi64>
    %20 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<30522x384xf32>}> : () -> tensor<30522x384xf32>
    %21 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<512x384xf32>}> : () -> tensor<512x384xf32>
    %22 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<2x384xf32>}> : () -> tensor<2x384xf32>
    %23 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %24 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %25 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %26 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %27 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %28 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %29 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %30 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %31 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %32 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %33 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %34 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %35 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %36 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %37 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %38 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %39 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %40 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %41 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %42 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %43 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %44 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %45 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %46 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %47 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %48 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %49 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %50 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %51 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %52 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %53 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %54 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %55 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %56 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %57 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %58 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %59 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %60 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %61 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %62 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %63 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %64 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %65 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %66 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %67 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %68 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %69 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %70 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %71 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %72 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %73 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %74 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %75 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %76 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %77 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %78 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %79 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %80 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %81 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536xf32>}> : () -> tensor<1536xf32>
    %82 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %83 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %84 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384xf32>}> : () -> tensor<384xf32>
    %85 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %86 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %87 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %88 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %89 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %90 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %91 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %92 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %93 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %94 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %95 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %96 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %97 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %98 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %99 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %100 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %101 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %102 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %103 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %104 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %105 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %106 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %107 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %108 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %109 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %110 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %111 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %112 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %113 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %114 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %115 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %116 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %117 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %118 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x384xf32>}> : () -> tensor<384x384xf32>
    %119 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<384x1536xf32>}> : () -> tensor<384x1536xf32>
    %120 = "arith.constant"() <{value = dense_resource<__elided__> : tensor<1536x384xf32>}> : () -> tensor<1536x384xf32>
    %121 = "arith.constant"() <{value = 3.840000e+02 : f32}> : () -> f32
    %122 = "hal.tensor.import"(%arg3, %arg6) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, target_encoding = tensor<1x128xi64>}> : (!hal.buffer_view, !hal.fence) -> tensor<1x128xi64>
    %123 = "hal.tensor.import"(%arg4, %arg6) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, target_encoding = tensor<1x128xi64>}> : (!hal.buffer_view, !hal.fence) -> tensor<1x128xi64>
    %124 = "hal.tensor.import"(%arg5, %arg6) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, target_encoding = tensor<1x128xi64>}> : (!hal.buffer_view, !hal.fence) -> tensor<1x128xi64>
    %125 = "tensor.expand_shape"(%123) <{reassociation = [[0], [1, 2, 3]], static_output_shape = array<i64: 1, 1, 1, 128>}> : (tensor<1x128xi64>) -> tensor<1x1x1x128xi64>
    %126 = "tensor.empty"() : () -> tensor<1x1x1x128xf32>
    %127 = "linalg.generic"(%125, %126) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1023: i64, %arg1024: f32):
      %1028 = "arith.sitofp"(%arg1023) : (i64) -> f32
      "linalg.yield"(%1028) : (f32) -> ()
    }) : (tensor<1x1x1x128xi64>, tensor<1x1x1x128xf32>) -> tensor<1x1x1x128xf32>
    %128 = "linalg.generic"(%18, %127, %126) <{indexing_maps = [#map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg1020: f32, %arg1021: f32, %arg1022: f32):
      %1027 = "arith.subf"(%arg1020, %arg1021) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1027) : (f32) -> ()
    }) : (tensor<f32>, tensor<1x1x1x128xf32>, tensor<1x1x1x128xf32>) -> tensor<1x1x1x128xf32>
    %129 = "linalg.generic"(%128, %17, %126) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg1017: f32, %arg1018: f32, %arg1019: f32):
      %1026 = "arith.mulf"(%arg1017, %arg1018) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1026) : (f32) -> ()
    }) : (tensor<1x1x1x128xf32>, tensor<f32>, tensor<1x1x1x128xf32>) -> tensor<1x1x1x128xf32>
    %130 = "tensor.extract_slice"(%19) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: 1, 128>, static_strides = array<i64: 1, 1>}> : (tensor<1x512xi64>) -> tensor<1x128xi64>
    %131 = "tensor.empty"() : () -> tensor<1x128xi1>
    %132 = "linalg.generic"(%122, %131) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1015: i64, %arg1016: i1):
      %1025 = "arith.cmpi"(%arg1015, %9) <{predicate = 2 : i64}> : (i64, i64) -> i1
      "linalg.yield"(%1025) : (i1) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi1>) -> tensor<1x128xi1>
    %133 = "tensor.empty"() : () -> tensor<1x128xi64>
    %134 = "linalg.generic"(%122, %133) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1013: i64, %arg1014: i64):
      %1024 = "arith.addi"(%arg1013, %8) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "linalg.yield"(%1024) : (i64) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %135 = "linalg.generic"(%132, %134, %122, %133) <{indexing_maps = [#map2, #map2, #map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg1009: i1, %arg1010: i64, %arg1011: i64, %arg1012: i64):
      %1023 = "arith.select"(%arg1009, %arg1010, %arg1011) : (i1, i64, i64) -> i64
      "linalg.yield"(%1023) : (i64) -> ()
    }) : (tensor<1x128xi1>, tensor<1x128xi64>, tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %136 = "tensor.collapse_shape"(%135) <{reassociation = [[0, 1]]}> : (tensor<1x128xi64>) -> tensor<128xi64>
    %137 = "tensor.empty"() : () -> tensor<128x384xf32>
    %138 = "linalg.generic"(%136, %137) <{indexing_maps = [#map3, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1007: i64, %arg1008: f32):
      %1020 = "arith.index_cast"(%arg1007) : (i64) -> index
      %1021 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %1022 = "tensor.extract"(%20, %1020, %1021) : (tensor<30522x384xf32>, index, index) -> f32
      "linalg.yield"(%1022) : (f32) -> ()
    }) : (tensor<128xi64>, tensor<128x384xf32>) -> tensor<128x384xf32>
    %139 = "tensor.expand_shape"(%138) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 1, 128, 384>}> : (tensor<128x384xf32>) -> tensor<1x128x384xf32>
    %140 = "linalg.generic"(%124, %131) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1005: i64, %arg1006: i1):
      %1019 = "arith.cmpi"(%arg1005, %9) <{predicate = 2 : i64}> : (i64, i64) -> i1
      "linalg.yield"(%1019) : (i1) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi1>) -> tensor<1x128xi1>
    %141 = "linalg.generic"(%124, %133) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg1003: i64, %arg1004: i64):
      %1018 = "arith.addi"(%arg1003, %10) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "linalg.yield"(%1018) : (i64) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %142 = "linalg.generic"(%140, %141, %124, %133) <{indexing_maps = [#map2, #map2, #map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg999: i1, %arg1000: i64, %arg1001: i64, %arg1002: i64):
      %1017 = "arith.select"(%arg999, %arg1000, %arg1001) : (i1, i64, i64) -> i64
      "linalg.yield"(%1017) : (i64) -> ()
    }) : (tensor<1x128xi1>, tensor<1x128xi64>, tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %143 = "tensor.collapse_shape"(%142) <{reassociation = [[0, 1]]}> : (tensor<1x128xi64>) -> tensor<128xi64>
    %144 = "linalg.generic"(%143, %137) <{indexing_maps = [#map3, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg997: i64, %arg998: f32):
      %1014 = "arith.index_cast"(%arg997) : (i64) -> index
      %1015 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %1016 = "tensor.extract"(%22, %1014, %1015) : (tensor<2x384xf32>, index, index) -> f32
      "linalg.yield"(%1016) : (f32) -> ()
    }) : (tensor<128xi64>, tensor<128x384xf32>) -> tensor<128x384xf32>
    %145 = "tensor.expand_shape"(%144) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 1, 128, 384>}> : (tensor<128x384xf32>) -> tensor<1x128x384xf32>
    %146 = "tensor.empty"() : () -> tensor<1x128x384xf32>
    %147 = "linalg.generic"(%139, %145, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg994: f32, %arg995: f32, %arg996: f32):
      %1013 = "arith.addf"(%arg994, %arg995) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1013) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %148 = "linalg.generic"(%130, %131) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg992: i64, %arg993: i1):
      %1012 = "arith.cmpi"(%arg992, %9) <{predicate = 2 : i64}> : (i64, i64) -> i1
      "linalg.yield"(%1012) : (i1) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi1>) -> tensor<1x128xi1>
    %149 = "linalg.generic"(%130, %133) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg990: i64, %arg991: i64):
      %1011 = "arith.addi"(%arg990, %7) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "linalg.yield"(%1011) : (i64) -> ()
    }) : (tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %150 = "linalg.generic"(%148, %149, %130, %133) <{indexing_maps = [#map2, #map2, #map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg986: i1, %arg987: i64, %arg988: i64, %arg989: i64):
      %1010 = "arith.select"(%arg986, %arg987, %arg988) : (i1, i64, i64) -> i64
      "linalg.yield"(%1010) : (i64) -> ()
    }) : (tensor<1x128xi1>, tensor<1x128xi64>, tensor<1x128xi64>, tensor<1x128xi64>) -> tensor<1x128xi64>
    %151 = "tensor.collapse_shape"(%150) <{reassociation = [[0, 1]]}> : (tensor<1x128xi64>) -> tensor<128xi64>
    %152 = "linalg.generic"(%151, %137) <{indexing_maps = [#map3, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg984: i64, %arg985: f32):
      %1007 = "arith.index_cast"(%arg984) : (i64) -> index
      %1008 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %1009 = "tensor.extract"(%21, %1007, %1008) : (tensor<512x384xf32>, index, index) -> f32
      "linalg.yield"(%1009) : (f32) -> ()
    }) : (tensor<128xi64>, tensor<128x384xf32>) -> tensor<128x384xf32>
    %153 = "tensor.expand_shape"(%152) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 1, 128, 384>}> : (tensor<128x384xf32>) -> tensor<1x128x384xf32>
    %154 = "linalg.generic"(%147, %153, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg981: f32, %arg982: f32, %arg983: f32):
      %1006 = "arith.addf"(%arg981, %arg982) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1006) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %155 = "tensor.empty"() : () -> tensor<1x128x1xf32>
    %156 = "linalg.fill"(%11, %155) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg979: f32, %arg980: f32):
      "linalg.yield"(%arg979) : (f32) -> ()
    }) : (f32, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %157 = "linalg.generic"(%154, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg977: f32, %arg978: f32):
      %1005 = "arith.addf"(%arg977, %arg978) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1005) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %158 = "linalg.generic"(%157, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg975: f32, %arg976: f32):
      %1004 = "arith.divf"(%arg975, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1004) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %159 = "linalg.generic"(%154, %158, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg972: f32, %arg973: f32, %arg974: f32):
      %1003 = "arith.subf"(%arg972, %arg973) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1003) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %160 = "linalg.generic"(%159, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg970: f32, %arg971: f32):
      %1002 = "math.fpowi"(%arg970, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%1002) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %161 = "linalg.generic"(%160, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg968: f32, %arg969: f32):
      %1001 = "arith.addf"(%arg968, %arg969) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1001) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %162 = "linalg.generic"(%161, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg966: f32, %arg967: f32):
      %1000 = "arith.divf"(%arg966, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%1000) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %163 = "linalg.generic"(%162, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg963: f32, %arg964: f32, %arg965: f32):
      %999 = "arith.addf"(%arg963, %arg964) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%999) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %164 = "linalg.generic"(%163, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg961: f32, %arg962: f32):
      %998 = "math.sqrt"(%arg961) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%998) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %165 = "linalg.generic"(%159, %164, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg958: f32, %arg959: f32, %arg960: f32):
      %997 = "arith.divf"(%arg958, %arg959) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%997) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %166 = "linalg.generic"(%165, %23, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg955: f32, %arg956: f32, %arg957: f32):
      %996 = "arith.mulf"(%arg955, %arg956) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%996) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %167 = "linalg.generic"(%166, %24, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg952: f32, %arg953: f32, %arg954: f32):
      %995 = "arith.addf"(%arg952, %arg953) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%995) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %168 = "tensor.empty"() : () -> tensor<1x384x384xf32>
    %169 = "linalg.generic"(%85, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg950: f32, %arg951: f32):
      "linalg.yield"(%arg950) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %170 = "linalg.fill"(%11, %146) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg948: f32, %arg949: f32):
      "linalg.yield"(%arg948) : (f32) -> ()
    }) : (f32, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %171 = "linalg.batch_matmul"(%167, %169, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg945: f32, %arg946: f32, %arg947: f32):
      %993 = "arith.mulf"(%arg945, %arg946) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %994 = "arith.addf"(%arg947, %993) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%994) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %172 = "linalg.generic"(%25, %171, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg942: f32, %arg943: f32, %arg944: f32):
      %992 = "arith.addf"(%arg942, %arg943) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%992) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %173 = "linalg.generic"(%86, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg940: f32, %arg941: f32):
      "linalg.yield"(%arg940) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %174 = "linalg.batch_matmul"(%167, %173, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg937: f32, %arg938: f32, %arg939: f32):
      %990 = "arith.mulf"(%arg937, %arg938) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %991 = "arith.addf"(%arg939, %990) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%991) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %175 = "linalg.generic"(%26, %174, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg934: f32, %arg935: f32, %arg936: f32):
      %989 = "arith.addf"(%arg934, %arg935) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%989) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %176 = "tensor.expand_shape"(%175) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %177 = "linalg.generic"(%87, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg932: f32, %arg933: f32):
      "linalg.yield"(%arg932) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %178 = "linalg.batch_matmul"(%167, %177, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg929: f32, %arg930: f32, %arg931: f32):
      %987 = "arith.mulf"(%arg929, %arg930) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %988 = "arith.addf"(%arg931, %987) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%988) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %179 = "linalg.generic"(%27, %178, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg926: f32, %arg927: f32, %arg928: f32):
      %986 = "arith.addf"(%arg926, %arg927) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%986) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %180 = "tensor.expand_shape"(%179) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %181 = "tensor.empty"() : () -> tensor<1x12x128x32xf32>
    %182 = "linalg.transpose"(%180, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg924: f32, %arg925: f32):
      "linalg.yield"(%arg924) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %183 = "tensor.expand_shape"(%172) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %184 = "linalg.transpose"(%183, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg922: f32, %arg923: f32):
      "linalg.yield"(%arg922) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %185 = "tensor.empty"() : () -> tensor<1x12x32x128xf32>
    %186 = "linalg.transpose"(%176, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg920: f32, %arg921: f32):
      "linalg.yield"(%arg920) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %187 = "tensor.collapse_shape"(%184) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %188 = "tensor.collapse_shape"(%186) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %189 = "tensor.empty"() : () -> tensor<12x128x128xf32>
    %190 = "linalg.fill"(%11, %189) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg918: f32, %arg919: f32):
      "linalg.yield"(%arg918) : (f32) -> ()
    }) : (f32, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %191 = "linalg.batch_matmul"(%187, %188, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg915: f32, %arg916: f32, %arg917: f32):
      %984 = "arith.mulf"(%arg915, %arg916) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %985 = "arith.addf"(%arg917, %984) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%985) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %192 = "tensor.expand_shape"(%191) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %193 = "tensor.empty"() : () -> tensor<1x12x128x128xf32>
    %194 = "linalg.generic"(%192, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg912: f32, %arg913: f32, %arg914: f32):
      %983 = "arith.divf"(%arg912, %arg913) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%983) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %195 = "linalg.generic"(%194, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg909: f32, %arg910: f32, %arg911: f32):
      %982 = "arith.addf"(%arg909, %arg910) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%982) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %196 = "tensor.collapse_shape"(%195) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %197 = "tensor.empty"() : () -> tensor<1536xi64>
    %198 = "linalg.fill"(%9, %197) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg907: i64, %arg908: i64):
      "linalg.yield"(%arg907) : (i64) -> ()
    }) : (i64, tensor<1536xi64>) -> tensor<1536xi64>
    %199 = "tensor.empty"() : () -> tensor<1536xf32>
    %200 = "linalg.fill"(%12, %199) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg905: f32, %arg906: f32):
      "linalg.yield"(%arg905) : (f32) -> ()
    }) : (f32, tensor<1536xf32>) -> tensor<1536xf32>
    %201:2 = "linalg.generic"(%196, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg902: f32, %arg903: f32, %arg904: i64):
      %977 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %978 = "arith.index_cast"(%977) : (index) -> i64
      %979 = "arith.maximumf"(%arg902, %arg903) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %980 = "arith.cmpf"(%arg902, %arg903) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %981 = "arith.select"(%980, %978, %arg904) : (i1, i64, i64) -> i64
      "linalg.yield"(%979, %981) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %202 = "tensor.expand_shape"(%201#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %203 = "tensor.empty"() : () -> tensor<1536x128xf32>
    %204 = "linalg.generic"(%196, %202, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg899: f32, %arg900: f32, %arg901: f32):
      %976 = "arith.subf"(%arg899, %arg900) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%976) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %205 = "linalg.generic"(%204, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg897: f32, %arg898: f32):
      %975 = "math.exp"(%arg897) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%975) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %206 = "tensor.empty"() : () -> tensor<1536x1xf32>
    %207 = "linalg.fill"(%11, %206) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg895: f32, %arg896: f32):
      "linalg.yield"(%arg895) : (f32) -> ()
    }) : (f32, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %208 = "linalg.generic"(%205, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg893: f32, %arg894: f32):
      %974 = "arith.addf"(%arg893, %arg894) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%974) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %209 = "linalg.generic"(%205, %208, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg890: f32, %arg891: f32, %arg892: f32):
      %973 = "arith.divf"(%arg890, %arg891) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%973) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %210 = "tensor.expand_shape"(%209) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %211 = "tensor.collapse_shape"(%182) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %212 = "tensor.empty"() : () -> tensor<12x128x32xf32>
    %213 = "linalg.fill"(%11, %212) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg888: f32, %arg889: f32):
      "linalg.yield"(%arg888) : (f32) -> ()
    }) : (f32, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %214 = "linalg.batch_matmul"(%210, %211, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg885: f32, %arg886: f32, %arg887: f32):
      %971 = "arith.mulf"(%arg885, %arg886) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %972 = "arith.addf"(%arg887, %971) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%972) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %215 = "tensor.expand_shape"(%214) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %216 = "tensor.empty"() : () -> tensor<1x128x12x32xf32>
    %217 = "linalg.transpose"(%215, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg883: f32, %arg884: f32):
      "linalg.yield"(%arg883) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %218 = "tensor.collapse_shape"(%217) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %219 = "linalg.generic"(%88, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg881: f32, %arg882: f32):
      "linalg.yield"(%arg881) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %220 = "linalg.batch_matmul"(%218, %219, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg878: f32, %arg879: f32, %arg880: f32):
      %969 = "arith.mulf"(%arg878, %arg879) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %970 = "arith.addf"(%arg880, %969) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%970) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %221 = "linalg.generic"(%28, %220, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg875: f32, %arg876: f32, %arg877: f32):
      %968 = "arith.addf"(%arg875, %arg876) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%968) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %222 = "linalg.generic"(%221, %167, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg872: f32, %arg873: f32, %arg874: f32):
      %967 = "arith.addf"(%arg872, %arg873) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%967) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %223 = "linalg.generic"(%222, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg870: f32, %arg871: f32):
      %966 = "arith.addf"(%arg870, %arg871) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%966) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %224 = "linalg.generic"(%223, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg868: f32, %arg869: f32):
      %965 = "arith.divf"(%arg868, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%965) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %225 = "linalg.generic"(%222, %224, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg865: f32, %arg866: f32, %arg867: f32):
      %964 = "arith.subf"(%arg865, %arg866) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%964) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %226 = "linalg.generic"(%225, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg863: f32, %arg864: f32):
      %963 = "math.fpowi"(%arg863, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%963) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %227 = "linalg.generic"(%226, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg861: f32, %arg862: f32):
      %962 = "arith.addf"(%arg861, %arg862) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%962) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %228 = "linalg.generic"(%227, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg859: f32, %arg860: f32):
      %961 = "arith.divf"(%arg859, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%961) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %229 = "linalg.generic"(%228, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg856: f32, %arg857: f32, %arg858: f32):
      %960 = "arith.addf"(%arg856, %arg857) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%960) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %230 = "linalg.generic"(%229, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg854: f32, %arg855: f32):
      %959 = "math.sqrt"(%arg854) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%959) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %231 = "linalg.generic"(%225, %230, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg851: f32, %arg852: f32, %arg853: f32):
      %958 = "arith.divf"(%arg851, %arg852) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%958) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %232 = "linalg.generic"(%231, %29, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg848: f32, %arg849: f32, %arg850: f32):
      %957 = "arith.mulf"(%arg848, %arg849) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%957) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %233 = "linalg.generic"(%232, %30, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg845: f32, %arg846: f32, %arg847: f32):
      %956 = "arith.addf"(%arg845, %arg846) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%956) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %234 = "tensor.empty"() : () -> tensor<1x384x1536xf32>
    %235 = "linalg.generic"(%89, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg843: f32, %arg844: f32):
      "linalg.yield"(%arg843) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %236 = "tensor.empty"() : () -> tensor<1x128x1536xf32>
    %237 = "linalg.fill"(%11, %236) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg841: f32, %arg842: f32):
      "linalg.yield"(%arg841) : (f32) -> ()
    }) : (f32, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %238 = "linalg.batch_matmul"(%233, %235, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg838: f32, %arg839: f32, %arg840: f32):
      %954 = "arith.mulf"(%arg838, %arg839) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %955 = "arith.addf"(%arg840, %954) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%955) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %239 = "linalg.generic"(%31, %238, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg835: f32, %arg836: f32, %arg837: f32):
      %953 = "arith.addf"(%arg835, %arg836) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%953) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %240 = "linalg.generic"(%239, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg832: f32, %arg833: f32, %arg834: f32):
      %952 = "arith.divf"(%arg832, %arg833) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%952) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %241 = "linalg.generic"(%240, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg830: f32, %arg831: f32):
      %951 = "math.erf"(%arg830) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%951) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %242 = "linalg.generic"(%241, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg827: f32, %arg828: f32, %arg829: f32):
      %950 = "arith.addf"(%arg827, %arg828) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%950) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %243 = "linalg.generic"(%239, %242, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg824: f32, %arg825: f32, %arg826: f32):
      %949 = "arith.mulf"(%arg824, %arg825) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%949) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %244 = "linalg.generic"(%243, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg821: f32, %arg822: f32, %arg823: f32):
      %948 = "arith.mulf"(%arg821, %arg822) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%948) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %245 = "tensor.empty"() : () -> tensor<1x1536x384xf32>
    %246 = "linalg.generic"(%90, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg819: f32, %arg820: f32):
      "linalg.yield"(%arg819) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %247 = "linalg.batch_matmul"(%244, %246, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg816: f32, %arg817: f32, %arg818: f32):
      %946 = "arith.mulf"(%arg816, %arg817) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %947 = "arith.addf"(%arg818, %946) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%947) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %248 = "linalg.generic"(%32, %247, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg813: f32, %arg814: f32, %arg815: f32):
      %945 = "arith.addf"(%arg813, %arg814) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%945) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %249 = "linalg.generic"(%248, %233, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg810: f32, %arg811: f32, %arg812: f32):
      %944 = "arith.addf"(%arg810, %arg811) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%944) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %250 = "linalg.generic"(%249, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg808: f32, %arg809: f32):
      %943 = "arith.addf"(%arg808, %arg809) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%943) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %251 = "linalg.generic"(%250, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg806: f32, %arg807: f32):
      %942 = "arith.divf"(%arg806, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%942) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %252 = "linalg.generic"(%249, %251, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg803: f32, %arg804: f32, %arg805: f32):
      %941 = "arith.subf"(%arg803, %arg804) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%941) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %253 = "linalg.generic"(%252, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg801: f32, %arg802: f32):
      %940 = "math.fpowi"(%arg801, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%940) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %254 = "linalg.generic"(%253, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg799: f32, %arg800: f32):
      %939 = "arith.addf"(%arg799, %arg800) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%939) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %255 = "linalg.generic"(%254, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg797: f32, %arg798: f32):
      %938 = "arith.divf"(%arg797, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%938) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %256 = "linalg.generic"(%255, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg794: f32, %arg795: f32, %arg796: f32):
      %937 = "arith.addf"(%arg794, %arg795) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%937) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %257 = "linalg.generic"(%256, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg792: f32, %arg793: f32):
      %936 = "math.sqrt"(%arg792) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%936) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %258 = "linalg.generic"(%252, %257, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg789: f32, %arg790: f32, %arg791: f32):
      %935 = "arith.divf"(%arg789, %arg790) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%935) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %259 = "linalg.generic"(%258, %33, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg786: f32, %arg787: f32, %arg788: f32):
      %934 = "arith.mulf"(%arg786, %arg787) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%934) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %260 = "linalg.generic"(%259, %34, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg783: f32, %arg784: f32, %arg785: f32):
      %933 = "arith.addf"(%arg783, %arg784) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%933) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %261 = "linalg.generic"(%91, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg781: f32, %arg782: f32):
      "linalg.yield"(%arg781) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %262 = "linalg.batch_matmul"(%260, %261, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg778: f32, %arg779: f32, %arg780: f32):
      %931 = "arith.mulf"(%arg778, %arg779) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %932 = "arith.addf"(%arg780, %931) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%932) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %263 = "linalg.generic"(%35, %262, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg775: f32, %arg776: f32, %arg777: f32):
      %930 = "arith.addf"(%arg775, %arg776) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%930) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %264 = "linalg.generic"(%92, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg773: f32, %arg774: f32):
      "linalg.yield"(%arg773) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %265 = "linalg.batch_matmul"(%260, %264, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg770: f32, %arg771: f32, %arg772: f32):
      %928 = "arith.mulf"(%arg770, %arg771) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %929 = "arith.addf"(%arg772, %928) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%929) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %266 = "linalg.generic"(%36, %265, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg767: f32, %arg768: f32, %arg769: f32):
      %927 = "arith.addf"(%arg767, %arg768) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%927) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %267 = "tensor.expand_shape"(%266) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %268 = "linalg.generic"(%93, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg765: f32, %arg766: f32):
      "linalg.yield"(%arg765) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %269 = "linalg.batch_matmul"(%260, %268, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg762: f32, %arg763: f32, %arg764: f32):
      %925 = "arith.mulf"(%arg762, %arg763) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %926 = "arith.addf"(%arg764, %925) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%926) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %270 = "linalg.generic"(%37, %269, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg759: f32, %arg760: f32, %arg761: f32):
      %924 = "arith.addf"(%arg759, %arg760) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%924) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %271 = "tensor.expand_shape"(%270) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %272 = "linalg.transpose"(%271, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg757: f32, %arg758: f32):
      "linalg.yield"(%arg757) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %273 = "tensor.expand_shape"(%263) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %274 = "linalg.transpose"(%273, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg755: f32, %arg756: f32):
      "linalg.yield"(%arg755) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %275 = "linalg.transpose"(%267, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg753: f32, %arg754: f32):
      "linalg.yield"(%arg753) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %276 = "tensor.collapse_shape"(%274) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %277 = "tensor.collapse_shape"(%275) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %278 = "linalg.batch_matmul"(%276, %277, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg750: f32, %arg751: f32, %arg752: f32):
      %922 = "arith.mulf"(%arg750, %arg751) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %923 = "arith.addf"(%arg752, %922) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%923) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %279 = "tensor.expand_shape"(%278) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %280 = "linalg.generic"(%279, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg747: f32, %arg748: f32, %arg749: f32):
      %921 = "arith.divf"(%arg747, %arg748) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%921) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %281 = "linalg.generic"(%280, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg744: f32, %arg745: f32, %arg746: f32):
      %920 = "arith.addf"(%arg744, %arg745) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%920) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %282 = "tensor.collapse_shape"(%281) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %283:2 = "linalg.generic"(%282, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg741: f32, %arg742: f32, %arg743: i64):
      %915 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %916 = "arith.index_cast"(%915) : (index) -> i64
      %917 = "arith.maximumf"(%arg741, %arg742) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %918 = "arith.cmpf"(%arg741, %arg742) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %919 = "arith.select"(%918, %916, %arg743) : (i1, i64, i64) -> i64
      "linalg.yield"(%917, %919) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %284 = "tensor.expand_shape"(%283#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %285 = "linalg.generic"(%282, %284, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg738: f32, %arg739: f32, %arg740: f32):
      %914 = "arith.subf"(%arg738, %arg739) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%914) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %286 = "linalg.generic"(%285, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg736: f32, %arg737: f32):
      %913 = "math.exp"(%arg736) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%913) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %287 = "linalg.generic"(%286, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg734: f32, %arg735: f32):
      %912 = "arith.addf"(%arg734, %arg735) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%912) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %288 = "linalg.generic"(%286, %287, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg731: f32, %arg732: f32, %arg733: f32):
      %911 = "arith.divf"(%arg731, %arg732) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%911) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %289 = "tensor.expand_shape"(%288) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %290 = "tensor.collapse_shape"(%272) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %291 = "linalg.batch_matmul"(%289, %290, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg728: f32, %arg729: f32, %arg730: f32):
      %909 = "arith.mulf"(%arg728, %arg729) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %910 = "arith.addf"(%arg730, %909) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%910) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %292 = "tensor.expand_shape"(%291) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %293 = "linalg.transpose"(%292, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg726: f32, %arg727: f32):
      "linalg.yield"(%arg726) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %294 = "tensor.collapse_shape"(%293) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %295 = "linalg.generic"(%94, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg724: f32, %arg725: f32):
      "linalg.yield"(%arg724) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %296 = "linalg.batch_matmul"(%294, %295, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg721: f32, %arg722: f32, %arg723: f32):
      %907 = "arith.mulf"(%arg721, %arg722) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %908 = "arith.addf"(%arg723, %907) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%908) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %297 = "linalg.generic"(%38, %296, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg718: f32, %arg719: f32, %arg720: f32):
      %906 = "arith.addf"(%arg718, %arg719) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%906) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %298 = "linalg.generic"(%297, %260, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg715: f32, %arg716: f32, %arg717: f32):
      %905 = "arith.addf"(%arg715, %arg716) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%905) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %299 = "linalg.generic"(%298, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg713: f32, %arg714: f32):
      %904 = "arith.addf"(%arg713, %arg714) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%904) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %300 = "linalg.generic"(%299, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg711: f32, %arg712: f32):
      %903 = "arith.divf"(%arg711, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%903) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %301 = "linalg.generic"(%298, %300, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg708: f32, %arg709: f32, %arg710: f32):
      %902 = "arith.subf"(%arg708, %arg709) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%902) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %302 = "linalg.generic"(%301, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg706: f32, %arg707: f32):
      %901 = "math.fpowi"(%arg706, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%901) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %303 = "linalg.generic"(%302, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg704: f32, %arg705: f32):
      %900 = "arith.addf"(%arg704, %arg705) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%900) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %304 = "linalg.generic"(%303, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg702: f32, %arg703: f32):
      %899 = "arith.divf"(%arg702, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%899) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %305 = "linalg.generic"(%304, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg699: f32, %arg700: f32, %arg701: f32):
      %898 = "arith.addf"(%arg699, %arg700) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%898) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %306 = "linalg.generic"(%305, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg697: f32, %arg698: f32):
      %897 = "math.sqrt"(%arg697) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%897) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %307 = "linalg.generic"(%301, %306, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg694: f32, %arg695: f32, %arg696: f32):
      %896 = "arith.divf"(%arg694, %arg695) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%896) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %308 = "linalg.generic"(%307, %39, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg691: f32, %arg692: f32, %arg693: f32):
      %895 = "arith.mulf"(%arg691, %arg692) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%895) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %309 = "linalg.generic"(%308, %40, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg688: f32, %arg689: f32, %arg690: f32):
      %894 = "arith.addf"(%arg688, %arg689) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%894) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %310 = "linalg.generic"(%95, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg686: f32, %arg687: f32):
      "linalg.yield"(%arg686) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %311 = "linalg.batch_matmul"(%309, %310, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg683: f32, %arg684: f32, %arg685: f32):
      %892 = "arith.mulf"(%arg683, %arg684) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %893 = "arith.addf"(%arg685, %892) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%893) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %312 = "linalg.generic"(%41, %311, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg680: f32, %arg681: f32, %arg682: f32):
      %891 = "arith.addf"(%arg680, %arg681) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%891) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %313 = "linalg.generic"(%312, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg677: f32, %arg678: f32, %arg679: f32):
      %890 = "arith.divf"(%arg677, %arg678) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%890) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %314 = "linalg.generic"(%313, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg675: f32, %arg676: f32):
      %889 = "math.erf"(%arg675) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%889) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %315 = "linalg.generic"(%314, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg672: f32, %arg673: f32, %arg674: f32):
      %888 = "arith.addf"(%arg672, %arg673) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%888) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %316 = "linalg.generic"(%312, %315, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg669: f32, %arg670: f32, %arg671: f32):
      %887 = "arith.mulf"(%arg669, %arg670) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%887) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %317 = "linalg.generic"(%316, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg666: f32, %arg667: f32, %arg668: f32):
      %886 = "arith.mulf"(%arg666, %arg667) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%886) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %318 = "linalg.generic"(%96, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg664: f32, %arg665: f32):
      "linalg.yield"(%arg664) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %319 = "linalg.batch_matmul"(%317, %318, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg661: f32, %arg662: f32, %arg663: f32):
      %884 = "arith.mulf"(%arg661, %arg662) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %885 = "arith.addf"(%arg663, %884) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%885) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %320 = "linalg.generic"(%42, %319, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg658: f32, %arg659: f32, %arg660: f32):
      %883 = "arith.addf"(%arg658, %arg659) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%883) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %321 = "linalg.generic"(%320, %309, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg655: f32, %arg656: f32, %arg657: f32):
      %882 = "arith.addf"(%arg655, %arg656) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%882) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %322 = "linalg.generic"(%321, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg653: f32, %arg654: f32):
      %881 = "arith.addf"(%arg653, %arg654) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%881) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %323 = "linalg.generic"(%322, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg651: f32, %arg652: f32):
      %880 = "arith.divf"(%arg651, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%880) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %324 = "linalg.generic"(%321, %323, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg648: f32, %arg649: f32, %arg650: f32):
      %879 = "arith.subf"(%arg648, %arg649) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%879) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %325 = "linalg.generic"(%324, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg646: f32, %arg647: f32):
      %878 = "math.fpowi"(%arg646, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%878) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %326 = "linalg.generic"(%325, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg644: f32, %arg645: f32):
      %877 = "arith.addf"(%arg644, %arg645) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%877) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %327 = "linalg.generic"(%326, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg642: f32, %arg643: f32):
      %876 = "arith.divf"(%arg642, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%876) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %328 = "linalg.generic"(%327, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg639: f32, %arg640: f32, %arg641: f32):
      %875 = "arith.addf"(%arg639, %arg640) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%875) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %329 = "linalg.generic"(%328, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg637: f32, %arg638: f32):
      %874 = "math.sqrt"(%arg637) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%874) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %330 = "linalg.generic"(%324, %329, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg634: f32, %arg635: f32, %arg636: f32):
      %873 = "arith.divf"(%arg634, %arg635) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%873) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %331 = "linalg.generic"(%330, %43, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg631: f32, %arg632: f32, %arg633: f32):
      %872 = "arith.mulf"(%arg631, %arg632) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%872) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %332 = "linalg.generic"(%331, %44, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg628: f32, %arg629: f32, %arg630: f32):
      %871 = "arith.addf"(%arg628, %arg629) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%871) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %333 = "linalg.generic"(%97, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg626: f32, %arg627: f32):
      "linalg.yield"(%arg626) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %334 = "linalg.batch_matmul"(%332, %333, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg623: f32, %arg624: f32, %arg625: f32):
      %869 = "arith.mulf"(%arg623, %arg624) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %870 = "arith.addf"(%arg625, %869) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%870) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %335 = "linalg.generic"(%45, %334, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg620: f32, %arg621: f32, %arg622: f32):
      %868 = "arith.addf"(%arg620, %arg621) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%868) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %336 = "linalg.generic"(%98, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg618: f32, %arg619: f32):
      "linalg.yield"(%arg618) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %337 = "linalg.batch_matmul"(%332, %336, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg615: f32, %arg616: f32, %arg617: f32):
      %866 = "arith.mulf"(%arg615, %arg616) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %867 = "arith.addf"(%arg617, %866) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%867) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %338 = "linalg.generic"(%46, %337, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg612: f32, %arg613: f32, %arg614: f32):
      %865 = "arith.addf"(%arg612, %arg613) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%865) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %339 = "tensor.expand_shape"(%338) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %340 = "linalg.generic"(%99, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg610: f32, %arg611: f32):
      "linalg.yield"(%arg610) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %341 = "linalg.batch_matmul"(%332, %340, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg607: f32, %arg608: f32, %arg609: f32):
      %863 = "arith.mulf"(%arg607, %arg608) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %864 = "arith.addf"(%arg609, %863) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%864) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %342 = "linalg.generic"(%47, %341, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg604: f32, %arg605: f32, %arg606: f32):
      %862 = "arith.addf"(%arg604, %arg605) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%862) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %343 = "tensor.expand_shape"(%342) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %344 = "linalg.transpose"(%343, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg602: f32, %arg603: f32):
      "linalg.yield"(%arg602) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %345 = "tensor.expand_shape"(%335) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %346 = "linalg.transpose"(%345, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg600: f32, %arg601: f32):
      "linalg.yield"(%arg600) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %347 = "linalg.transpose"(%339, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg598: f32, %arg599: f32):
      "linalg.yield"(%arg598) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %348 = "tensor.collapse_shape"(%346) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %349 = "tensor.collapse_shape"(%347) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %350 = "linalg.batch_matmul"(%348, %349, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg595: f32, %arg596: f32, %arg597: f32):
      %860 = "arith.mulf"(%arg595, %arg596) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %861 = "arith.addf"(%arg597, %860) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%861) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %351 = "tensor.expand_shape"(%350) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %352 = "linalg.generic"(%351, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg592: f32, %arg593: f32, %arg594: f32):
      %859 = "arith.divf"(%arg592, %arg593) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%859) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %353 = "linalg.generic"(%352, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg589: f32, %arg590: f32, %arg591: f32):
      %858 = "arith.addf"(%arg589, %arg590) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%858) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %354 = "tensor.collapse_shape"(%353) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %355:2 = "linalg.generic"(%354, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg586: f32, %arg587: f32, %arg588: i64):
      %853 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %854 = "arith.index_cast"(%853) : (index) -> i64
      %855 = "arith.maximumf"(%arg586, %arg587) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %856 = "arith.cmpf"(%arg586, %arg587) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %857 = "arith.select"(%856, %854, %arg588) : (i1, i64, i64) -> i64
      "linalg.yield"(%855, %857) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %356 = "tensor.expand_shape"(%355#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %357 = "linalg.generic"(%354, %356, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg583: f32, %arg584: f32, %arg585: f32):
      %852 = "arith.subf"(%arg583, %arg584) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%852) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %358 = "linalg.generic"(%357, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg581: f32, %arg582: f32):
      %851 = "math.exp"(%arg581) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%851) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %359 = "linalg.generic"(%358, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg579: f32, %arg580: f32):
      %850 = "arith.addf"(%arg579, %arg580) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%850) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %360 = "linalg.generic"(%358, %359, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg576: f32, %arg577: f32, %arg578: f32):
      %849 = "arith.divf"(%arg576, %arg577) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%849) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %361 = "tensor.expand_shape"(%360) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %362 = "tensor.collapse_shape"(%344) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %363 = "linalg.batch_matmul"(%361, %362, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg573: f32, %arg574: f32, %arg575: f32):
      %847 = "arith.mulf"(%arg573, %arg574) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %848 = "arith.addf"(%arg575, %847) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%848) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %364 = "tensor.expand_shape"(%363) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %365 = "linalg.transpose"(%364, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg571: f32, %arg572: f32):
      "linalg.yield"(%arg571) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %366 = "tensor.collapse_shape"(%365) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %367 = "linalg.generic"(%100, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg569: f32, %arg570: f32):
      "linalg.yield"(%arg569) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %368 = "linalg.batch_matmul"(%366, %367, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg566: f32, %arg567: f32, %arg568: f32):
      %845 = "arith.mulf"(%arg566, %arg567) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %846 = "arith.addf"(%arg568, %845) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%846) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %369 = "linalg.generic"(%48, %368, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg563: f32, %arg564: f32, %arg565: f32):
      %844 = "arith.addf"(%arg563, %arg564) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%844) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %370 = "linalg.generic"(%369, %332, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg560: f32, %arg561: f32, %arg562: f32):
      %843 = "arith.addf"(%arg560, %arg561) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%843) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %371 = "linalg.generic"(%370, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg558: f32, %arg559: f32):
      %842 = "arith.addf"(%arg558, %arg559) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%842) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %372 = "linalg.generic"(%371, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg556: f32, %arg557: f32):
      %841 = "arith.divf"(%arg556, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%841) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %373 = "linalg.generic"(%370, %372, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg553: f32, %arg554: f32, %arg555: f32):
      %840 = "arith.subf"(%arg553, %arg554) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%840) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %374 = "linalg.generic"(%373, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg551: f32, %arg552: f32):
      %839 = "math.fpowi"(%arg551, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%839) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %375 = "linalg.generic"(%374, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg549: f32, %arg550: f32):
      %838 = "arith.addf"(%arg549, %arg550) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%838) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %376 = "linalg.generic"(%375, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg547: f32, %arg548: f32):
      %837 = "arith.divf"(%arg547, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%837) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %377 = "linalg.generic"(%376, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg544: f32, %arg545: f32, %arg546: f32):
      %836 = "arith.addf"(%arg544, %arg545) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%836) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %378 = "linalg.generic"(%377, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg542: f32, %arg543: f32):
      %835 = "math.sqrt"(%arg542) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%835) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %379 = "linalg.generic"(%373, %378, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg539: f32, %arg540: f32, %arg541: f32):
      %834 = "arith.divf"(%arg539, %arg540) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%834) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %380 = "linalg.generic"(%379, %49, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg536: f32, %arg537: f32, %arg538: f32):
      %833 = "arith.mulf"(%arg536, %arg537) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%833) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %381 = "linalg.generic"(%380, %50, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg533: f32, %arg534: f32, %arg535: f32):
      %832 = "arith.addf"(%arg533, %arg534) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%832) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %382 = "linalg.generic"(%101, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg531: f32, %arg532: f32):
      "linalg.yield"(%arg531) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %383 = "linalg.batch_matmul"(%381, %382, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg528: f32, %arg529: f32, %arg530: f32):
      %830 = "arith.mulf"(%arg528, %arg529) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %831 = "arith.addf"(%arg530, %830) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%831) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %384 = "linalg.generic"(%51, %383, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg525: f32, %arg526: f32, %arg527: f32):
      %829 = "arith.addf"(%arg525, %arg526) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%829) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %385 = "linalg.generic"(%384, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg522: f32, %arg523: f32, %arg524: f32):
      %828 = "arith.divf"(%arg522, %arg523) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%828) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %386 = "linalg.generic"(%385, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg520: f32, %arg521: f32):
      %827 = "math.erf"(%arg520) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%827) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %387 = "linalg.generic"(%386, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg517: f32, %arg518: f32, %arg519: f32):
      %826 = "arith.addf"(%arg517, %arg518) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%826) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %388 = "linalg.generic"(%384, %387, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg514: f32, %arg515: f32, %arg516: f32):
      %825 = "arith.mulf"(%arg514, %arg515) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%825) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %389 = "linalg.generic"(%388, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg511: f32, %arg512: f32, %arg513: f32):
      %824 = "arith.mulf"(%arg511, %arg512) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%824) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %390 = "linalg.generic"(%102, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg509: f32, %arg510: f32):
      "linalg.yield"(%arg509) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %391 = "linalg.batch_matmul"(%389, %390, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg506: f32, %arg507: f32, %arg508: f32):
      %822 = "arith.mulf"(%arg506, %arg507) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %823 = "arith.addf"(%arg508, %822) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%823) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %392 = "linalg.generic"(%52, %391, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg503: f32, %arg504: f32, %arg505: f32):
      %821 = "arith.addf"(%arg503, %arg504) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%821) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %393 = "linalg.generic"(%392, %381, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg500: f32, %arg501: f32, %arg502: f32):
      %820 = "arith.addf"(%arg500, %arg501) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%820) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %394 = "linalg.generic"(%393, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg498: f32, %arg499: f32):
      %819 = "arith.addf"(%arg498, %arg499) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%819) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %395 = "linalg.generic"(%394, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg496: f32, %arg497: f32):
      %818 = "arith.divf"(%arg496, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%818) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %396 = "linalg.generic"(%393, %395, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg493: f32, %arg494: f32, %arg495: f32):
      %817 = "arith.subf"(%arg493, %arg494) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%817) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %397 = "linalg.generic"(%396, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg491: f32, %arg492: f32):
      %816 = "math.fpowi"(%arg491, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%816) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %398 = "linalg.generic"(%397, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg489: f32, %arg490: f32):
      %815 = "arith.addf"(%arg489, %arg490) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%815) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %399 = "linalg.generic"(%398, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg487: f32, %arg488: f32):
      %814 = "arith.divf"(%arg487, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%814) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %400 = "linalg.generic"(%399, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg484: f32, %arg485: f32, %arg486: f32):
      %813 = "arith.addf"(%arg484, %arg485) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%813) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %401 = "linalg.generic"(%400, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg482: f32, %arg483: f32):
      %812 = "math.sqrt"(%arg482) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%812) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %402 = "linalg.generic"(%396, %401, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg479: f32, %arg480: f32, %arg481: f32):
      %811 = "arith.divf"(%arg479, %arg480) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%811) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %403 = "linalg.generic"(%402, %53, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg476: f32, %arg477: f32, %arg478: f32):
      %810 = "arith.mulf"(%arg476, %arg477) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%810) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %404 = "linalg.generic"(%403, %54, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg473: f32, %arg474: f32, %arg475: f32):
      %809 = "arith.addf"(%arg473, %arg474) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%809) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %405 = "linalg.generic"(%103, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg471: f32, %arg472: f32):
      "linalg.yield"(%arg471) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %406 = "linalg.batch_matmul"(%404, %405, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg468: f32, %arg469: f32, %arg470: f32):
      %807 = "arith.mulf"(%arg468, %arg469) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %808 = "arith.addf"(%arg470, %807) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%808) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %407 = "linalg.generic"(%55, %406, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg465: f32, %arg466: f32, %arg467: f32):
      %806 = "arith.addf"(%arg465, %arg466) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%806) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %408 = "linalg.generic"(%104, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg463: f32, %arg464: f32):
      "linalg.yield"(%arg463) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %409 = "linalg.batch_matmul"(%404, %408, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg460: f32, %arg461: f32, %arg462: f32):
      %804 = "arith.mulf"(%arg460, %arg461) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %805 = "arith.addf"(%arg462, %804) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%805) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %410 = "linalg.generic"(%56, %409, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg457: f32, %arg458: f32, %arg459: f32):
      %803 = "arith.addf"(%arg457, %arg458) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%803) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %411 = "tensor.expand_shape"(%410) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %412 = "linalg.generic"(%105, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg455: f32, %arg456: f32):
      "linalg.yield"(%arg455) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %413 = "linalg.batch_matmul"(%404, %412, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg452: f32, %arg453: f32, %arg454: f32):
      %801 = "arith.mulf"(%arg452, %arg453) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %802 = "arith.addf"(%arg454, %801) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%802) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %414 = "linalg.generic"(%57, %413, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg449: f32, %arg450: f32, %arg451: f32):
      %800 = "arith.addf"(%arg449, %arg450) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%800) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %415 = "tensor.expand_shape"(%414) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %416 = "linalg.transpose"(%415, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg447: f32, %arg448: f32):
      "linalg.yield"(%arg447) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %417 = "tensor.expand_shape"(%407) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %418 = "linalg.transpose"(%417, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg445: f32, %arg446: f32):
      "linalg.yield"(%arg445) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %419 = "linalg.transpose"(%411, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg443: f32, %arg444: f32):
      "linalg.yield"(%arg443) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %420 = "tensor.collapse_shape"(%418) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %421 = "tensor.collapse_shape"(%419) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %422 = "linalg.batch_matmul"(%420, %421, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg440: f32, %arg441: f32, %arg442: f32):
      %798 = "arith.mulf"(%arg440, %arg441) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %799 = "arith.addf"(%arg442, %798) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%799) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %423 = "tensor.expand_shape"(%422) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %424 = "linalg.generic"(%423, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg437: f32, %arg438: f32, %arg439: f32):
      %797 = "arith.divf"(%arg437, %arg438) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%797) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %425 = "linalg.generic"(%424, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg434: f32, %arg435: f32, %arg436: f32):
      %796 = "arith.addf"(%arg434, %arg435) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%796) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %426 = "tensor.collapse_shape"(%425) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %427:2 = "linalg.generic"(%426, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg431: f32, %arg432: f32, %arg433: i64):
      %791 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %792 = "arith.index_cast"(%791) : (index) -> i64
      %793 = "arith.maximumf"(%arg431, %arg432) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %794 = "arith.cmpf"(%arg431, %arg432) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %795 = "arith.select"(%794, %792, %arg433) : (i1, i64, i64) -> i64
      "linalg.yield"(%793, %795) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %428 = "tensor.expand_shape"(%427#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %429 = "linalg.generic"(%426, %428, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg428: f32, %arg429: f32, %arg430: f32):
      %790 = "arith.subf"(%arg428, %arg429) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%790) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %430 = "linalg.generic"(%429, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg426: f32, %arg427: f32):
      %789 = "math.exp"(%arg426) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%789) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %431 = "linalg.generic"(%430, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg424: f32, %arg425: f32):
      %788 = "arith.addf"(%arg424, %arg425) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%788) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %432 = "linalg.generic"(%430, %431, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg421: f32, %arg422: f32, %arg423: f32):
      %787 = "arith.divf"(%arg421, %arg422) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%787) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %433 = "tensor.expand_shape"(%432) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %434 = "tensor.collapse_shape"(%416) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %435 = "linalg.batch_matmul"(%433, %434, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg418: f32, %arg419: f32, %arg420: f32):
      %785 = "arith.mulf"(%arg418, %arg419) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %786 = "arith.addf"(%arg420, %785) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%786) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %436 = "tensor.expand_shape"(%435) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %437 = "linalg.transpose"(%436, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg416: f32, %arg417: f32):
      "linalg.yield"(%arg416) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %438 = "tensor.collapse_shape"(%437) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %439 = "linalg.generic"(%106, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg414: f32, %arg415: f32):
      "linalg.yield"(%arg414) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %440 = "linalg.batch_matmul"(%438, %439, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg411: f32, %arg412: f32, %arg413: f32):
      %783 = "arith.mulf"(%arg411, %arg412) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %784 = "arith.addf"(%arg413, %783) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%784) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %441 = "linalg.generic"(%58, %440, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg408: f32, %arg409: f32, %arg410: f32):
      %782 = "arith.addf"(%arg408, %arg409) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%782) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %442 = "linalg.generic"(%441, %404, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg405: f32, %arg406: f32, %arg407: f32):
      %781 = "arith.addf"(%arg405, %arg406) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%781) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %443 = "linalg.generic"(%442, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg403: f32, %arg404: f32):
      %780 = "arith.addf"(%arg403, %arg404) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%780) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %444 = "linalg.generic"(%443, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg401: f32, %arg402: f32):
      %779 = "arith.divf"(%arg401, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%779) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %445 = "linalg.generic"(%442, %444, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg398: f32, %arg399: f32, %arg400: f32):
      %778 = "arith.subf"(%arg398, %arg399) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%778) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %446 = "linalg.generic"(%445, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg396: f32, %arg397: f32):
      %777 = "math.fpowi"(%arg396, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%777) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %447 = "linalg.generic"(%446, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg394: f32, %arg395: f32):
      %776 = "arith.addf"(%arg394, %arg395) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%776) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %448 = "linalg.generic"(%447, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg392: f32, %arg393: f32):
      %775 = "arith.divf"(%arg392, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%775) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %449 = "linalg.generic"(%448, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg389: f32, %arg390: f32, %arg391: f32):
      %774 = "arith.addf"(%arg389, %arg390) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%774) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %450 = "linalg.generic"(%449, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg387: f32, %arg388: f32):
      %773 = "math.sqrt"(%arg387) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%773) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %451 = "linalg.generic"(%445, %450, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg384: f32, %arg385: f32, %arg386: f32):
      %772 = "arith.divf"(%arg384, %arg385) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%772) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %452 = "linalg.generic"(%451, %59, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg381: f32, %arg382: f32, %arg383: f32):
      %771 = "arith.mulf"(%arg381, %arg382) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%771) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %453 = "linalg.generic"(%452, %60, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg378: f32, %arg379: f32, %arg380: f32):
      %770 = "arith.addf"(%arg378, %arg379) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%770) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %454 = "linalg.generic"(%107, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg376: f32, %arg377: f32):
      "linalg.yield"(%arg376) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %455 = "linalg.batch_matmul"(%453, %454, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg373: f32, %arg374: f32, %arg375: f32):
      %768 = "arith.mulf"(%arg373, %arg374) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %769 = "arith.addf"(%arg375, %768) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%769) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %456 = "linalg.generic"(%61, %455, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg370: f32, %arg371: f32, %arg372: f32):
      %767 = "arith.addf"(%arg370, %arg371) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%767) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %457 = "linalg.generic"(%456, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg367: f32, %arg368: f32, %arg369: f32):
      %766 = "arith.divf"(%arg367, %arg368) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%766) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %458 = "linalg.generic"(%457, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg365: f32, %arg366: f32):
      %765 = "math.erf"(%arg365) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%765) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %459 = "linalg.generic"(%458, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg362: f32, %arg363: f32, %arg364: f32):
      %764 = "arith.addf"(%arg362, %arg363) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%764) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %460 = "linalg.generic"(%456, %459, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg359: f32, %arg360: f32, %arg361: f32):
      %763 = "arith.mulf"(%arg359, %arg360) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%763) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %461 = "linalg.generic"(%460, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg356: f32, %arg357: f32, %arg358: f32):
      %762 = "arith.mulf"(%arg356, %arg357) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%762) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %462 = "linalg.generic"(%108, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg354: f32, %arg355: f32):
      "linalg.yield"(%arg354) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %463 = "linalg.batch_matmul"(%461, %462, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg351: f32, %arg352: f32, %arg353: f32):
      %760 = "arith.mulf"(%arg351, %arg352) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %761 = "arith.addf"(%arg353, %760) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%761) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %464 = "linalg.generic"(%62, %463, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg348: f32, %arg349: f32, %arg350: f32):
      %759 = "arith.addf"(%arg348, %arg349) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%759) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %465 = "linalg.generic"(%464, %453, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg345: f32, %arg346: f32, %arg347: f32):
      %758 = "arith.addf"(%arg345, %arg346) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%758) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %466 = "linalg.generic"(%465, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg343: f32, %arg344: f32):
      %757 = "arith.addf"(%arg343, %arg344) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%757) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %467 = "linalg.generic"(%466, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg341: f32, %arg342: f32):
      %756 = "arith.divf"(%arg341, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%756) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %468 = "linalg.generic"(%465, %467, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg338: f32, %arg339: f32, %arg340: f32):
      %755 = "arith.subf"(%arg338, %arg339) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%755) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %469 = "linalg.generic"(%468, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg336: f32, %arg337: f32):
      %754 = "math.fpowi"(%arg336, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%754) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %470 = "linalg.generic"(%469, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg334: f32, %arg335: f32):
      %753 = "arith.addf"(%arg334, %arg335) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%753) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %471 = "linalg.generic"(%470, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg332: f32, %arg333: f32):
      %752 = "arith.divf"(%arg332, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%752) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %472 = "linalg.generic"(%471, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg329: f32, %arg330: f32, %arg331: f32):
      %751 = "arith.addf"(%arg329, %arg330) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%751) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %473 = "linalg.generic"(%472, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg327: f32, %arg328: f32):
      %750 = "math.sqrt"(%arg327) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%750) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %474 = "linalg.generic"(%468, %473, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg324: f32, %arg325: f32, %arg326: f32):
      %749 = "arith.divf"(%arg324, %arg325) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%749) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %475 = "linalg.generic"(%474, %63, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg321: f32, %arg322: f32, %arg323: f32):
      %748 = "arith.mulf"(%arg321, %arg322) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%748) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %476 = "linalg.generic"(%475, %64, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg318: f32, %arg319: f32, %arg320: f32):
      %747 = "arith.addf"(%arg318, %arg319) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%747) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %477 = "linalg.generic"(%109, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg316: f32, %arg317: f32):
      "linalg.yield"(%arg316) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %478 = "linalg.batch_matmul"(%476, %477, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg313: f32, %arg314: f32, %arg315: f32):
      %745 = "arith.mulf"(%arg313, %arg314) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %746 = "arith.addf"(%arg315, %745) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%746) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %479 = "linalg.generic"(%65, %478, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg310: f32, %arg311: f32, %arg312: f32):
      %744 = "arith.addf"(%arg310, %arg311) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%744) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %480 = "linalg.generic"(%110, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg308: f32, %arg309: f32):
      "linalg.yield"(%arg308) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %481 = "linalg.batch_matmul"(%476, %480, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg305: f32, %arg306: f32, %arg307: f32):
      %742 = "arith.mulf"(%arg305, %arg306) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %743 = "arith.addf"(%arg307, %742) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%743) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %482 = "linalg.generic"(%66, %481, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg302: f32, %arg303: f32, %arg304: f32):
      %741 = "arith.addf"(%arg302, %arg303) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%741) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %483 = "tensor.expand_shape"(%482) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %484 = "linalg.generic"(%111, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg300: f32, %arg301: f32):
      "linalg.yield"(%arg300) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %485 = "linalg.batch_matmul"(%476, %484, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg297: f32, %arg298: f32, %arg299: f32):
      %739 = "arith.mulf"(%arg297, %arg298) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %740 = "arith.addf"(%arg299, %739) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%740) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %486 = "linalg.generic"(%67, %485, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg294: f32, %arg295: f32, %arg296: f32):
      %738 = "arith.addf"(%arg294, %arg295) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%738) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %487 = "tensor.expand_shape"(%486) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %488 = "linalg.transpose"(%487, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg292: f32, %arg293: f32):
      "linalg.yield"(%arg292) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %489 = "tensor.expand_shape"(%479) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %490 = "linalg.transpose"(%489, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg290: f32, %arg291: f32):
      "linalg.yield"(%arg290) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %491 = "linalg.transpose"(%483, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg288: f32, %arg289: f32):
      "linalg.yield"(%arg288) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %492 = "tensor.collapse_shape"(%490) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %493 = "tensor.collapse_shape"(%491) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %494 = "linalg.batch_matmul"(%492, %493, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg285: f32, %arg286: f32, %arg287: f32):
      %736 = "arith.mulf"(%arg285, %arg286) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %737 = "arith.addf"(%arg287, %736) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%737) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %495 = "tensor.expand_shape"(%494) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %496 = "linalg.generic"(%495, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg282: f32, %arg283: f32, %arg284: f32):
      %735 = "arith.divf"(%arg282, %arg283) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%735) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %497 = "linalg.generic"(%496, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg279: f32, %arg280: f32, %arg281: f32):
      %734 = "arith.addf"(%arg279, %arg280) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%734) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %498 = "tensor.collapse_shape"(%497) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %499:2 = "linalg.generic"(%498, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg276: f32, %arg277: f32, %arg278: i64):
      %729 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %730 = "arith.index_cast"(%729) : (index) -> i64
      %731 = "arith.maximumf"(%arg276, %arg277) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %732 = "arith.cmpf"(%arg276, %arg277) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %733 = "arith.select"(%732, %730, %arg278) : (i1, i64, i64) -> i64
      "linalg.yield"(%731, %733) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %500 = "tensor.expand_shape"(%499#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %501 = "linalg.generic"(%498, %500, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg273: f32, %arg274: f32, %arg275: f32):
      %728 = "arith.subf"(%arg273, %arg274) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%728) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %502 = "linalg.generic"(%501, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg271: f32, %arg272: f32):
      %727 = "math.exp"(%arg271) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%727) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %503 = "linalg.generic"(%502, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg269: f32, %arg270: f32):
      %726 = "arith.addf"(%arg269, %arg270) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%726) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %504 = "linalg.generic"(%502, %503, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg266: f32, %arg267: f32, %arg268: f32):
      %725 = "arith.divf"(%arg266, %arg267) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%725) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %505 = "tensor.expand_shape"(%504) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %506 = "tensor.collapse_shape"(%488) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %507 = "linalg.batch_matmul"(%505, %506, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg263: f32, %arg264: f32, %arg265: f32):
      %723 = "arith.mulf"(%arg263, %arg264) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %724 = "arith.addf"(%arg265, %723) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%724) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %508 = "tensor.expand_shape"(%507) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %509 = "linalg.transpose"(%508, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg261: f32, %arg262: f32):
      "linalg.yield"(%arg261) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %510 = "tensor.collapse_shape"(%509) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %511 = "linalg.generic"(%112, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg259: f32, %arg260: f32):
      "linalg.yield"(%arg259) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %512 = "linalg.batch_matmul"(%510, %511, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg256: f32, %arg257: f32, %arg258: f32):
      %721 = "arith.mulf"(%arg256, %arg257) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %722 = "arith.addf"(%arg258, %721) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%722) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %513 = "linalg.generic"(%68, %512, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg253: f32, %arg254: f32, %arg255: f32):
      %720 = "arith.addf"(%arg253, %arg254) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%720) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %514 = "linalg.generic"(%513, %476, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg250: f32, %arg251: f32, %arg252: f32):
      %719 = "arith.addf"(%arg250, %arg251) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%719) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %515 = "linalg.generic"(%514, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg248: f32, %arg249: f32):
      %718 = "arith.addf"(%arg248, %arg249) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%718) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %516 = "linalg.generic"(%515, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg246: f32, %arg247: f32):
      %717 = "arith.divf"(%arg246, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%717) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %517 = "linalg.generic"(%514, %516, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg243: f32, %arg244: f32, %arg245: f32):
      %716 = "arith.subf"(%arg243, %arg244) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%716) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %518 = "linalg.generic"(%517, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg241: f32, %arg242: f32):
      %715 = "math.fpowi"(%arg241, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%715) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %519 = "linalg.generic"(%518, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg239: f32, %arg240: f32):
      %714 = "arith.addf"(%arg239, %arg240) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%714) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %520 = "linalg.generic"(%519, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg237: f32, %arg238: f32):
      %713 = "arith.divf"(%arg237, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%713) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %521 = "linalg.generic"(%520, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg234: f32, %arg235: f32, %arg236: f32):
      %712 = "arith.addf"(%arg234, %arg235) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%712) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %522 = "linalg.generic"(%521, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg232: f32, %arg233: f32):
      %711 = "math.sqrt"(%arg232) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%711) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %523 = "linalg.generic"(%517, %522, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg229: f32, %arg230: f32, %arg231: f32):
      %710 = "arith.divf"(%arg229, %arg230) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%710) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %524 = "linalg.generic"(%523, %69, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg226: f32, %arg227: f32, %arg228: f32):
      %709 = "arith.mulf"(%arg226, %arg227) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%709) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %525 = "linalg.generic"(%524, %70, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg223: f32, %arg224: f32, %arg225: f32):
      %708 = "arith.addf"(%arg223, %arg224) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%708) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %526 = "linalg.generic"(%113, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg221: f32, %arg222: f32):
      "linalg.yield"(%arg221) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %527 = "linalg.batch_matmul"(%525, %526, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg218: f32, %arg219: f32, %arg220: f32):
      %706 = "arith.mulf"(%arg218, %arg219) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %707 = "arith.addf"(%arg220, %706) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%707) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %528 = "linalg.generic"(%71, %527, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg215: f32, %arg216: f32, %arg217: f32):
      %705 = "arith.addf"(%arg215, %arg216) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%705) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %529 = "linalg.generic"(%528, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg212: f32, %arg213: f32, %arg214: f32):
      %704 = "arith.divf"(%arg212, %arg213) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%704) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %530 = "linalg.generic"(%529, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg210: f32, %arg211: f32):
      %703 = "math.erf"(%arg210) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%703) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %531 = "linalg.generic"(%530, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg207: f32, %arg208: f32, %arg209: f32):
      %702 = "arith.addf"(%arg207, %arg208) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%702) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %532 = "linalg.generic"(%528, %531, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg204: f32, %arg205: f32, %arg206: f32):
      %701 = "arith.mulf"(%arg204, %arg205) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%701) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %533 = "linalg.generic"(%532, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg201: f32, %arg202: f32, %arg203: f32):
      %700 = "arith.mulf"(%arg201, %arg202) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%700) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %534 = "linalg.generic"(%114, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg199: f32, %arg200: f32):
      "linalg.yield"(%arg199) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %535 = "linalg.batch_matmul"(%533, %534, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg196: f32, %arg197: f32, %arg198: f32):
      %698 = "arith.mulf"(%arg196, %arg197) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %699 = "arith.addf"(%arg198, %698) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%699) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %536 = "linalg.generic"(%72, %535, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg193: f32, %arg194: f32, %arg195: f32):
      %697 = "arith.addf"(%arg193, %arg194) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%697) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %537 = "linalg.generic"(%536, %525, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg190: f32, %arg191: f32, %arg192: f32):
      %696 = "arith.addf"(%arg190, %arg191) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%696) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %538 = "linalg.generic"(%537, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg188: f32, %arg189: f32):
      %695 = "arith.addf"(%arg188, %arg189) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%695) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %539 = "linalg.generic"(%538, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg186: f32, %arg187: f32):
      %694 = "arith.divf"(%arg186, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%694) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %540 = "linalg.generic"(%537, %539, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg183: f32, %arg184: f32, %arg185: f32):
      %693 = "arith.subf"(%arg183, %arg184) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%693) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %541 = "linalg.generic"(%540, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg181: f32, %arg182: f32):
      %692 = "math.fpowi"(%arg181, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%692) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %542 = "linalg.generic"(%541, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg179: f32, %arg180: f32):
      %691 = "arith.addf"(%arg179, %arg180) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%691) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %543 = "linalg.generic"(%542, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg177: f32, %arg178: f32):
      %690 = "arith.divf"(%arg177, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%690) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %544 = "linalg.generic"(%543, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg174: f32, %arg175: f32, %arg176: f32):
      %689 = "arith.addf"(%arg174, %arg175) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%689) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %545 = "linalg.generic"(%544, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg172: f32, %arg173: f32):
      %688 = "math.sqrt"(%arg172) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%688) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %546 = "linalg.generic"(%540, %545, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg169: f32, %arg170: f32, %arg171: f32):
      %687 = "arith.divf"(%arg169, %arg170) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%687) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %547 = "linalg.generic"(%546, %73, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg166: f32, %arg167: f32, %arg168: f32):
      %686 = "arith.mulf"(%arg166, %arg167) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%686) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %548 = "linalg.generic"(%547, %74, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg163: f32, %arg164: f32, %arg165: f32):
      %685 = "arith.addf"(%arg163, %arg164) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%685) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %549 = "linalg.generic"(%115, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg161: f32, %arg162: f32):
      "linalg.yield"(%arg161) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %550 = "linalg.batch_matmul"(%548, %549, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg158: f32, %arg159: f32, %arg160: f32):
      %683 = "arith.mulf"(%arg158, %arg159) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %684 = "arith.addf"(%arg160, %683) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%684) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %551 = "linalg.generic"(%75, %550, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg155: f32, %arg156: f32, %arg157: f32):
      %682 = "arith.addf"(%arg155, %arg156) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%682) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %552 = "linalg.generic"(%116, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg153: f32, %arg154: f32):
      "linalg.yield"(%arg153) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %553 = "linalg.batch_matmul"(%548, %552, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg150: f32, %arg151: f32, %arg152: f32):
      %680 = "arith.mulf"(%arg150, %arg151) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %681 = "arith.addf"(%arg152, %680) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%681) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %554 = "linalg.generic"(%76, %553, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg147: f32, %arg148: f32, %arg149: f32):
      %679 = "arith.addf"(%arg147, %arg148) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%679) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %555 = "tensor.expand_shape"(%554) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %556 = "linalg.generic"(%117, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg145: f32, %arg146: f32):
      "linalg.yield"(%arg145) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %557 = "linalg.batch_matmul"(%548, %556, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg142: f32, %arg143: f32, %arg144: f32):
      %677 = "arith.mulf"(%arg142, %arg143) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %678 = "arith.addf"(%arg144, %677) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%678) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %558 = "linalg.generic"(%77, %557, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg139: f32, %arg140: f32, %arg141: f32):
      %676 = "arith.addf"(%arg139, %arg140) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%676) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %559 = "tensor.expand_shape"(%558) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %560 = "linalg.transpose"(%559, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg137: f32, %arg138: f32):
      "linalg.yield"(%arg137) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %561 = "tensor.expand_shape"(%551) <{reassociation = [[0], [1], [2, 3]], static_output_shape = array<i64: 1, 128, 12, 32>}> : (tensor<1x128x384xf32>) -> tensor<1x128x12x32xf32>
    %562 = "linalg.transpose"(%561, %181) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg135: f32, %arg136: f32):
      "linalg.yield"(%arg135) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %563 = "linalg.transpose"(%555, %185) <{permutation = array<i64: 0, 2, 3, 1>}> ({
    ^bb0(%arg133: f32, %arg134: f32):
      "linalg.yield"(%arg133) : (f32) -> ()
    }) : (tensor<1x128x12x32xf32>, tensor<1x12x32x128xf32>) -> tensor<1x12x32x128xf32>
    %564 = "tensor.collapse_shape"(%562) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %565 = "tensor.collapse_shape"(%563) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x32x128xf32>) -> tensor<12x32x128xf32>
    %566 = "linalg.batch_matmul"(%564, %565, %190) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg130: f32, %arg131: f32, %arg132: f32):
      %674 = "arith.mulf"(%arg130, %arg131) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %675 = "arith.addf"(%arg132, %674) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%675) : (f32) -> ()
    }) : (tensor<12x128x32xf32>, tensor<12x32x128xf32>, tensor<12x128x128xf32>) -> tensor<12x128x128xf32>
    %567 = "tensor.expand_shape"(%566) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 128>}> : (tensor<12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %568 = "linalg.generic"(%567, %15, %193) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg127: f32, %arg128: f32, %arg129: f32):
      %673 = "arith.divf"(%arg127, %arg128) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%673) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<f32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %569 = "linalg.generic"(%568, %129, %193) <{indexing_maps = [#map, #map12, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg124: f32, %arg125: f32, %arg126: f32):
      %672 = "arith.addf"(%arg124, %arg125) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%672) : (f32) -> ()
    }) : (tensor<1x12x128x128xf32>, tensor<1x1x1x128xf32>, tensor<1x12x128x128xf32>) -> tensor<1x12x128x128xf32>
    %570 = "tensor.collapse_shape"(%569) <{reassociation = [[0, 1, 2], [3]]}> : (tensor<1x12x128x128xf32>) -> tensor<1536x128xf32>
    %571:2 = "linalg.generic"(%570, %200, %198) <{indexing_maps = [#map2, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg121: f32, %arg122: f32, %arg123: i64):
      %667 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %668 = "arith.index_cast"(%667) : (index) -> i64
      %669 = "arith.maximumf"(%arg121, %arg122) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %670 = "arith.cmpf"(%arg121, %arg122) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %671 = "arith.select"(%670, %668, %arg123) : (i1, i64, i64) -> i64
      "linalg.yield"(%669, %671) : (f32, i64) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536xf32>, tensor<1536xi64>) -> (tensor<1536xf32>, tensor<1536xi64>)
    %572 = "tensor.expand_shape"(%571#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1536, 1>}> : (tensor<1536xf32>) -> tensor<1536x1xf32>
    %573 = "linalg.generic"(%570, %572, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg118: f32, %arg119: f32, %arg120: f32):
      %666 = "arith.subf"(%arg118, %arg119) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%666) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %574 = "linalg.generic"(%573, %203) <{indexing_maps = [#map2, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg116: f32, %arg117: f32):
      %665 = "math.exp"(%arg116) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%665) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %575 = "linalg.generic"(%574, %207) <{indexing_maps = [#map2, #map13], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg114: f32, %arg115: f32):
      %664 = "arith.addf"(%arg114, %arg115) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%664) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>) -> tensor<1536x1xf32>
    %576 = "linalg.generic"(%574, %575, %203) <{indexing_maps = [#map2, #map13, #map2], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg111: f32, %arg112: f32, %arg113: f32):
      %663 = "arith.divf"(%arg111, %arg112) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%663) : (f32) -> ()
    }) : (tensor<1536x128xf32>, tensor<1536x1xf32>, tensor<1536x128xf32>) -> tensor<1536x128xf32>
    %577 = "tensor.expand_shape"(%576) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: 12, 128, 128>}> : (tensor<1536x128xf32>) -> tensor<12x128x128xf32>
    %578 = "tensor.collapse_shape"(%560) <{reassociation = [[0, 1], [2], [3]]}> : (tensor<1x12x128x32xf32>) -> tensor<12x128x32xf32>
    %579 = "linalg.batch_matmul"(%577, %578, %213) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg108: f32, %arg109: f32, %arg110: f32):
      %661 = "arith.mulf"(%arg108, %arg109) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %662 = "arith.addf"(%arg110, %661) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%662) : (f32) -> ()
    }) : (tensor<12x128x128xf32>, tensor<12x128x32xf32>, tensor<12x128x32xf32>) -> tensor<12x128x32xf32>
    %580 = "tensor.expand_shape"(%579) <{reassociation = [[0, 1], [2], [3]], static_output_shape = array<i64: 1, 12, 128, 32>}> : (tensor<12x128x32xf32>) -> tensor<1x12x128x32xf32>
    %581 = "linalg.transpose"(%580, %216) <{permutation = array<i64: 0, 2, 1, 3>}> ({
    ^bb0(%arg106: f32, %arg107: f32):
      "linalg.yield"(%arg106) : (f32) -> ()
    }) : (tensor<1x12x128x32xf32>, tensor<1x128x12x32xf32>) -> tensor<1x128x12x32xf32>
    %582 = "tensor.collapse_shape"(%581) <{reassociation = [[0], [1], [2, 3]]}> : (tensor<1x128x12x32xf32>) -> tensor<1x128x384xf32>
    %583 = "linalg.generic"(%118, %168) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg104: f32, %arg105: f32):
      "linalg.yield"(%arg104) : (f32) -> ()
    }) : (tensor<384x384xf32>, tensor<1x384x384xf32>) -> tensor<1x384x384xf32>
    %584 = "linalg.batch_matmul"(%582, %583, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg101: f32, %arg102: f32, %arg103: f32):
      %659 = "arith.mulf"(%arg101, %arg102) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %660 = "arith.addf"(%arg103, %659) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%660) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %585 = "linalg.generic"(%78, %584, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg98: f32, %arg99: f32, %arg100: f32):
      %658 = "arith.addf"(%arg98, %arg99) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%658) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %586 = "linalg.generic"(%585, %548, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg95: f32, %arg96: f32, %arg97: f32):
      %657 = "arith.addf"(%arg95, %arg96) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%657) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %587 = "linalg.generic"(%586, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg93: f32, %arg94: f32):
      %656 = "arith.addf"(%arg93, %arg94) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%656) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %588 = "linalg.generic"(%587, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg91: f32, %arg92: f32):
      %655 = "arith.divf"(%arg91, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%655) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %589 = "linalg.generic"(%586, %588, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg88: f32, %arg89: f32, %arg90: f32):
      %654 = "arith.subf"(%arg88, %arg89) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%654) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %590 = "linalg.generic"(%589, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg86: f32, %arg87: f32):
      %653 = "math.fpowi"(%arg86, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%653) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %591 = "linalg.generic"(%590, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg84: f32, %arg85: f32):
      %652 = "arith.addf"(%arg84, %arg85) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%652) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %592 = "linalg.generic"(%591, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg82: f32, %arg83: f32):
      %651 = "arith.divf"(%arg82, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%651) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %593 = "linalg.generic"(%592, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg79: f32, %arg80: f32, %arg81: f32):
      %650 = "arith.addf"(%arg79, %arg80) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%650) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %594 = "linalg.generic"(%593, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg77: f32, %arg78: f32):
      %649 = "math.sqrt"(%arg77) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%649) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %595 = "linalg.generic"(%589, %594, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg74: f32, %arg75: f32, %arg76: f32):
      %648 = "arith.divf"(%arg74, %arg75) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%648) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %596 = "linalg.generic"(%595, %79, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg71: f32, %arg72: f32, %arg73: f32):
      %647 = "arith.mulf"(%arg71, %arg72) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%647) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %597 = "linalg.generic"(%596, %80, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg68: f32, %arg69: f32, %arg70: f32):
      %646 = "arith.addf"(%arg68, %arg69) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%646) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %598 = "linalg.generic"(%119, %234) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg66: f32, %arg67: f32):
      "linalg.yield"(%arg66) : (f32) -> ()
    }) : (tensor<384x1536xf32>, tensor<1x384x1536xf32>) -> tensor<1x384x1536xf32>
    %599 = "linalg.batch_matmul"(%597, %598, %237) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg63: f32, %arg64: f32, %arg65: f32):
      %644 = "arith.mulf"(%arg63, %arg64) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %645 = "arith.addf"(%arg65, %644) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%645) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x384x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %600 = "linalg.generic"(%81, %599, %236) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg60: f32, %arg61: f32, %arg62: f32):
      %643 = "arith.addf"(%arg60, %arg61) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%643) : (f32) -> ()
    }) : (tensor<1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %601 = "linalg.generic"(%600, %14, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg57: f32, %arg58: f32, %arg59: f32):
      %642 = "arith.divf"(%arg57, %arg58) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%642) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %602 = "linalg.generic"(%601, %236) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg55: f32, %arg56: f32):
      %641 = "math.erf"(%arg55) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%641) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %603 = "linalg.generic"(%602, %18, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg52: f32, %arg53: f32, %arg54: f32):
      %640 = "arith.addf"(%arg52, %arg53) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%640) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %604 = "linalg.generic"(%600, %603, %236) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg49: f32, %arg50: f32, %arg51: f32):
      %639 = "arith.mulf"(%arg49, %arg50) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%639) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x128x1536xf32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %605 = "linalg.generic"(%604, %13, %236) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg46: f32, %arg47: f32, %arg48: f32):
      %638 = "arith.mulf"(%arg46, %arg47) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%638) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<f32>, tensor<1x128x1536xf32>) -> tensor<1x128x1536xf32>
    %606 = "linalg.generic"(%120, %245) <{indexing_maps = [#map8, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg44: f32, %arg45: f32):
      "linalg.yield"(%arg44) : (f32) -> ()
    }) : (tensor<1536x384xf32>, tensor<1x1536x384xf32>) -> tensor<1x1536x384xf32>
    %607 = "linalg.batch_matmul"(%605, %606, %170) <{indexing_maps = [#map9, #map10, #map11], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg41: f32, %arg42: f32, %arg43: f32):
      %636 = "arith.mulf"(%arg41, %arg42) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %637 = "arith.addf"(%arg43, %636) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%637) : (f32) -> ()
    }) : (tensor<1x128x1536xf32>, tensor<1x1536x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %608 = "linalg.generic"(%82, %607, %146) <{indexing_maps = [#map7, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg38: f32, %arg39: f32, %arg40: f32):
      %635 = "arith.addf"(%arg38, %arg39) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%635) : (f32) -> ()
    }) : (tensor<384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %609 = "linalg.generic"(%608, %597, %146) <{indexing_maps = [#map4, #map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg35: f32, %arg36: f32, %arg37: f32):
      %634 = "arith.addf"(%arg35, %arg36) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%634) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %610 = "linalg.generic"(%609, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg33: f32, %arg34: f32):
      %633 = "arith.addf"(%arg33, %arg34) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%633) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %611 = "linalg.generic"(%610, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg31: f32, %arg32: f32):
      %632 = "arith.divf"(%arg31, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%632) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %612 = "linalg.generic"(%609, %611, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg28: f32, %arg29: f32, %arg30: f32):
      %631 = "arith.subf"(%arg28, %arg29) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%631) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %613 = "linalg.generic"(%612, %146) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg26: f32, %arg27: f32):
      %630 = "math.fpowi"(%arg26, %10) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%630) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %614 = "linalg.generic"(%613, %156) <{indexing_maps = [#map4, #map5], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg24: f32, %arg25: f32):
      %629 = "arith.addf"(%arg24, %arg25) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%629) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %615 = "linalg.generic"(%614, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg22: f32, %arg23: f32):
      %628 = "arith.divf"(%arg22, %121) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%628) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %616 = "linalg.generic"(%615, %16, %155) <{indexing_maps = [#map4, #map6, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg19: f32, %arg20: f32, %arg21: f32):
      %627 = "arith.addf"(%arg19, %arg20) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%627) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<f32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %617 = "linalg.generic"(%616, %155) <{indexing_maps = [#map4, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg17: f32, %arg18: f32):
      %626 = "math.sqrt"(%arg17) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%626) : (f32) -> ()
    }) : (tensor<1x128x1xf32>, tensor<1x128x1xf32>) -> tensor<1x128x1xf32>
    %618 = "linalg.generic"(%612, %617, %146) <{indexing_maps = [#map4, #map5, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg14: f32, %arg15: f32, %arg16: f32):
      %625 = "arith.divf"(%arg14, %arg15) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%625) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<1x128x1xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %619 = "linalg.generic"(%618, %83, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg11: f32, %arg12: f32, %arg13: f32):
      %624 = "arith.mulf"(%arg11, %arg12) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%624) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %620 = "linalg.generic"(%619, %84, %146) <{indexing_maps = [#map4, #map7, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg8: f32, %arg9: f32, %arg10: f32):
      %623 = "arith.addf"(%arg8, %arg9) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%623) : (f32) -> ()
    }) : (tensor<1x128x384xf32>, tensor<384xf32>, tensor<1x128x384xf32>) -> tensor<1x128x384xf32>
    %621 = "hal.tensor.barrier"(%620, %arg7) : (tensor<1x128x384xf32>, !hal.fence) -> tensor<1x128x384xf32>
    %622 = "hal.tensor.export"(%621) <{source_encoding = tensor<1x128x384xf32>}> : (tensor<1x128x384xf32>) -> !hal.buffer_view
    "util.return"(%622) : (!hal.buffer_view) -> ()
  }) {iree.abi.model = "coarse-fences", iree.abi.stub} : () -> ()
  "util.func"() <{function_type = (!hal.buffer_view, !hal.buffer_view, !hal.buffer_view) -> !hal.buffer_view, sym_name = "main"}> ({
  ^bb0(%arg0: !hal.buffer_view, %arg1: !hal.buffer_view, %arg2: !hal.buffer_view):
    %0 = "util.null"() : () -> !hal.fence
    %1 = "arith.constant"() <{value = -1 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 0 : index}> : () -> index
    %3 = "hal.devices.get"(%2) : (index) -> !hal.device
    %4 = "hal.fence.create"(%3) <{flags = 0 : i64}> : (!hal.device) -> !hal.fence
    %5 = "util.call"(%arg0, %arg1, %arg2, %0, %4) <{callee = @main$async}> : (!hal.buffer_view, !hal.buffer_view, !hal.buffer_view, !hal.fence, !hal.fence) -> !hal.buffer_view
    %6 = "hal.fence.await"(%1, %4) <{flags = 0 : i64}> : (i32, !hal.fence) -> i32
    "util.return"(%5) : (!hal.buffer_view) -> ()
  }) {iree.abi.stub} : () -> ()
}) : () -> ()

