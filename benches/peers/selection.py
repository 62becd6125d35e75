"""Cross-validates selectors built on scikit-learn, with algo-select's protocol and tree counts.

Usage: python3 benches/peers/selection.py METHOD SCENARIO_DIR...

METHOD is `pairwise`, `regression`, or `default`. The last only grows and asks the forests that
algo-select's default grows. It plans no schedule, so its time is a lower bound on that method's.
"""

import csv
import sys
import time
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import yaml  # type: ignore[import-untyped]
from numpy.typing import NDArray
from sklearn import ensemble, impute  # type: ignore[import-untyped]

Array = NDArray[np.float64]


def arff(path: Path) -> list[dict[str, str]]:
    lines = [line for line in path.read_text().splitlines() if line.strip()]
    names = [line.split()[1] for line in lines if line.lower().startswith("@attribute")]
    rows = (line for line in lines if line[0] not in "@%")
    return list(csv.DictReader(rows, names, quotechar="'"))


def table(path: Path, instances: list[str], columns: list[str]) -> Array:
    rows = {row["instance_id"]: row for row in reversed(arff(path))}
    return np.array(
        [[float(rows[i][c].replace("?", "nan")) for c in columns] for i in instances]
    )


def votes(x: Array, costs: Array, test: Array, forest: Any) -> Array:
    losses = np.zeros((len(test), costs.shape[1]))
    for a, b in combinations(range(costs.shape[1]), 2):
        lead = costs[:, b] - costs[:, a]
        differ = lead != 0
        if differ.any():
            forest.fit(x[differ], lead[differ] > 0, sample_weight=abs(lead[differ]))
            wins = forest.predict(test)
            losses[:, a] += ~wins
            losses[:, b] += wins
    return losses


def scores(method: str, x: Array, costs: Array, test: Array) -> Array:
    logs = np.log1p(costs)
    if method == "pairwise":
        return votes(
            x, costs, test, ensemble.RandomForestClassifier(100, random_state=0)
        )
    if method == "regression":
        forest = ensemble.RandomForestRegressor(100, max_features=1 / 3, random_state=0)
        return np.column_stack([forest.fit(x, y).predict(test) for y in logs.T])
    shared = {"max_features": 1 / 3, "bootstrap": True, "random_state": 0}
    joint = ensemble.ExtraTreesRegressor(200, min_samples_leaf=3, **shared)
    joint.fit(x, logs).apply(test)
    pairs = costs.shape[1] * (costs.shape[1] - 1) // 2
    trees = min(max(2000 // pairs, 20), 200)
    return votes(x, costs, test, ensemble.ExtraTreesClassifier(trees, **shared))


def run(method: str, directory: Path) -> None:
    about = yaml.safe_load((directory / "description.txt").read_text())
    cutoff, steps = about["algorithm_cutoff_time"], about["default_steps"]
    runs: dict[str, dict[str, float]] = {}
    for row in arff(directory / "algorithm_runs.arff"):
        seconds = float(row["runtime"]) if row["runstatus"] == "ok" else np.inf
        runs.setdefault(row["instance_id"], {})[row["algorithm"]] = seconds
    names = list(runs)
    times = np.array([[runs[i][s] for s in sorted(runs[i])] for i in names])
    features = [
        name for step in steps for name in about["feature_steps"][step]["provides"]
    ]
    x = table(directory / "feature_values.arff", names, features)
    folds = table(directory / "cv.arff", names, ["fold"])[:, 0]
    paid = np.zeros(len(names))
    if (directory / "feature_costs.arff").exists():
        paid = np.nansum(table(directory / "feature_costs.arff", names, steps), axis=1)
    costs = np.where(times <= cutoff, times, 10.0 * cutoff)

    start = time.process_time()
    for fold in np.unique(folds):
        test = folds == fold
        imputer = impute.SimpleImputer(strategy="median", keep_empty_features=True)
        train = imputer.fit_transform(x[~test])
        choices = scores(
            method, train, costs[~test], imputer.transform(x[test])
        ).argmin(axis=1)
        paid[test] += times[test, choices]
    spent = time.process_time() - start
    par10 = np.where(paid <= cutoff, paid, 10.0 * cutoff).mean()
    single, virtual = costs.mean(axis=0).min(), costs.min(axis=1).mean()
    gap = (single - par10) / (single - virtual)
    print(
        f"{directory.name} {method}: gap closed {gap:.3f}, {spent:.1f} CPU s",
        flush=True,
    )


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("default", "pairwise", "regression"):
        sys.exit(__doc__)
    for argument in sys.argv[2:]:
        run(sys.argv[1], Path(argument))
