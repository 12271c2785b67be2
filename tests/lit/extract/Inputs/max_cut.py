"""Prints a random maximum cut as an e-graph with negative costs, too hard to be proved soon."""

import json
import random

generator = random.Random(1)
nodes = {
    f"v{vertex}.{side}": {"eclass": f"v{vertex}", "cost": 0, "children": []}
    for vertex in range(150)
    for side in range(2)
}
for edge in range(700):
    for side in range(2):
        nodes[f"e{edge}.{side}"] = {"eclass": f"e{edge}.{side}", "cost": -1}
    for vertex in generator.sample(range(150), 2):
        for side in range(2):
            nodes[f"v{vertex}.{side}"]["children"].append(f"e{edge}.{side}")
print(json.dumps({"nodes": nodes, "root_eclasses": [f"v{vertex}" for vertex in range(150)]}))
