"""Times one training in neuro-evo beside scikit-learn's MLPClassifier, on one thread each.

    cargo build --release --manifest-path benches/peers/Cargo.toml --bin mlp
    python3 benches/peers/networks.py benches/peers/target/release/mlp

Both get the same float32 rows, shape, ReLU, Adam at 0.001, batch size and epochs. Each time is the
least of three, taken in turn.
"""

import argparse
import subprocess
import tempfile
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.neural_network import MLPClassifier  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]


@dataclass(frozen=True)
class Case:
    """A network's widths from input to output, and how it is trained."""

    widths: tuple[int, ...]
    batch_size: int
    epochs: int


CASES = [
    Case((36, 36, 36, 4), 32, 30),
    Case((100, 100, 10), 200, 30),
    Case((256, 512, 512, 10), 256, 3),
]
ROWS = 4000


def make_data(case: Case) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """Random rows, labelled by a random network so that there is something to learn."""
    rng = np.random.default_rng(0)
    rows = rng.standard_normal((ROWS, case.widths[0]), dtype=np.float32)
    hidden = np.tanh(rows @ rng.standard_normal((case.widths[0], 16)))
    return rows, np.argmax(hidden @ rng.standard_normal((16, case.widths[-1])), axis=1)


def time_neuro_evo(program: Path, file: Path, case: Case) -> tuple[float, float]:
    """Seconds and training accuracy."""
    settings = map(str, [case.batch_size, case.epochs, *case.widths[1:-1]])
    output = subprocess.check_output([program.resolve(), file, *settings], text=True)
    seconds, accuracy = output.split()
    return float(seconds), float(accuracy)


def time_peer(
    rows: NDArray[np.float32], labels: NDArray[np.intp], case: Case
) -> tuple[float, float]:
    """Seconds and training accuracy."""
    model = MLPClassifier(
        case.widths[1:-1],
        alpha=0.0,
        batch_size=case.batch_size,
        max_iter=case.epochs,
        n_iter_no_change=case.epochs,
        random_state=0,
    )
    with threadpool_limits(1):
        start = time.perf_counter()
        model.fit(rows, labels)
        seconds = time.perf_counter() - start
    if model.n_iter_ != case.epochs:
        raise RuntimeError(f"scikit-learn stopped after {model.n_iter_} epochs")
    return seconds, float(model.score(rows, labels))


def main() -> None:
    """Prints a row for each case."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built mlp program")
    program = parser.parse_args().program
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("shape,batch,epochs,seconds,peer_seconds,ratio,accuracy,peer_accuracy")
    for case in CASES:
        rows, labels = make_data(case)
        with tempfile.TemporaryDirectory() as directory:
            file = Path(directory) / "rows.txt"
            np.savetxt(file, np.column_stack([rows, labels]), fmt="%.9g")
            runs = [
                (time_neuro_evo(program, file, case), time_peer(rows, labels, case))
                for _ in range(3)
            ]
        seconds, accuracy = min(run[0] for run in runs)
        peer_seconds, peer_accuracy = min(run[1] for run in runs)
        print(
            f"{'-'.join(map(str, case.widths))},{case.batch_size},{case.epochs},"
            f"{seconds:.4f},{peer_seconds:.4f},{peer_seconds / seconds:.1f},"
            f"{accuracy:.3f},{peer_accuracy:.3f}"
        )


if __name__ == "__main__":
    main()
