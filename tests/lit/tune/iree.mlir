// The profile `iree`, with stand-ins for IREE's tools. `make check-peers` tries the real ones.

// RUN: rm -rf %t && mkdir -p %t/bin && cd %t && export PACKSAT_ISA=portable
// RUN: ln -s "$(command -v cc)" "$(command -v packsat)" bin/
// RUN: not env PATH=bin packsat opt %s --profile iree 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: the profile 'iree' cannot run iree-compile; {{.*}}pip install

// RUN: export PATH="%S/Inputs/iree:$PATH"
// RUN: packsat tune --profile iree --samples 2 2>&1 | FileCheck %s --check-prefix=FIRST
// RUN: env VERSION=2 packsat tune --profile iree --samples 2 2>&1 | FileCheck %s --check-prefix=FIRST
// RUN: packsat tune --profile iree --samples 2 2>&1 | FileCheck %s --check-prefix=AGAIN
// FIRST: Timed 2 kernels; 0 were known
// AGAIN: Timed 0 kernels; 2 were known

// A budget that is used up under one version of IREE is still whole under another.
// RUN: packsat opt %s --profile iree --constant-args 1 --measure-seconds 0
// RUN: env VERSION=2 packsat opt %s --profile iree --constant-args 1 --measure-seconds 0
// RUN: sqlite3 "$XDG_CACHE_HOME"/packsat/*.db "SELECT count(*) FROM results WHERE kind = 'budget'" | grep -x 2

// The times choose the layout, and a product is timed in one function with its fill.
// RUN: rm timed.log && packsat opt %s --profile iree --constant-args 1 --measure-seconds 300 -o fast.mlir
// RUN: FileCheck %s --check-prefix=TILED < fast.mlir
// RUN: FileCheck %s --check-prefix=TIMED < timed.log
// RUN: packsat run %s --compare fast.mlir
// TILED: tensor<{{.*}}x4x4xf32>
// TIMED: linalg.fill
// TIMED-NOT: return
// TIMED: {{linalg.matmul|linalg.mmt4d|arith.mulf}}
// TIMED: --device=local-sync {{.*}} --input={{[0-9x]+}}f32=1

// An exported profile needs no IREE, and chooses the same.
// RUN: packsat tune %s --profile iree --constant-args 1 -o iree.json
// RUN: env PATH=bin packsat opt %s --profile iree.json --constant-args 1 | FileCheck %s --check-prefix=TILED

// A form that IREE does not compile is avoided.
// RUN: env REJECTED=x4x4xf32 packsat opt %s --profile iree --constant-args 1 --measure-seconds 300 \
// RUN:   --db other.db 2>&1 -o other.mlir | FileCheck %s --check-prefix=REJECTED
// RUN: not grep x4x4xf32 other.mlir
// REJECTED: warning: the kernel for {{.*}} did not compile, so it is avoided

func.func @linear(%x: tensor<?x20xf32>, %w: tensor<20x12xf32>) -> tensor<?x12xf32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x20xf32>
  %empty = tensor.empty(%rows) : tensor<?x12xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x12xf32>) -> tensor<?x12xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x20xf32>, tensor<20x12xf32>) outs(%start : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %y : tensor<?x12xf32>
}
