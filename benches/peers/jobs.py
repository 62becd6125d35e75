"""scikit-learn as a peer of the `jobs` benchmark: prints the CPU seconds of one fit.

Each line of the file is a row's features and then its class.
"""

import argparse
import time
import warnings

import numpy as np
from sklearn.ensemble import RandomForestClassifier  # type: ignore[import-untyped]
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

MODELS = {
    "network": MLPClassifier(
        (36, 36), alpha=0.0, batch_size=32, max_iter=30, n_iter_no_change=30
    ),
    "forest": RandomForestClassifier(100),
}


def main() -> None:
    """Fits one model on one thread."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("file")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    table = np.loadtxt(arguments.file, dtype=np.float32)
    with threadpool_limits(1):
        start = time.process_time()
        MODELS[arguments.model].fit(table[:, :-1], table[:, -1].astype(int))
        print(time.process_time() - start)


if __name__ == "__main__":
    main()
