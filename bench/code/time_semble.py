"""Times Semble on the benchmark's repositories: python bench/code/time_semble.py CLONES [MODEL_FOLDER]"""

import json
import statistics
import sys
import time
from pathlib import Path

from semble import SembleIndex

DATA = Path(__file__).resolve().parents[3] / "shared" / "data" / "code-search"
clones, model = Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None

print("| Repository | Chunks | Index, CPU ms | Query p50, ms |\n| --- | --- | --- | --- |")
for repository in json.loads((DATA / "repos.json").read_text()):
    name = repository["name"]
    start = time.process_time()
    index = SembleIndex.from_path(clones / name / repository.get("benchmark_root", ""), model_path=model)
    indexing = time.process_time() - start
    queries = []
    for question in json.loads((DATA / "annotations" / f"{name}.json").read_text()):
        start = time.perf_counter()
        index.search(question["query"], top_k=10)
        queries.append(time.perf_counter() - start)
    print(f"| {name} | {len(index.chunks)} | {indexing * 1000:.0f} | {statistics.median(queries) * 1000:.1f} |")
