"""`write` saves inputs for layer.mlir in the current folder; `check FILE` compares a result with NumPy's."""

import sys

import numpy as np

random = np.random.default_rng(0)
x, w, y = (random.standard_normal(shape, np.float32) for shape in [(301, 24), (40, 24), (301, 40)])
if sys.argv[1] == "write":
    for name, data in {"x": x, "w": w, "y": y, "doubles": x.astype(np.float64)}.items():
        np.save(name, data)
        data.tofile(name + ".raw")
else:
    path = sys.argv[2]
    actual = np.load(path) if path.endswith(".npy") else np.fromfile(path, np.float32).reshape(y.shape)
    np.testing.assert_allclose(actual, np.maximum(x @ w.T, 0) + y, atol=1e-4)
