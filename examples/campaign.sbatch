#!/bin/bash
# Runs the `campaign` example as a Slurm job array, with one shard for each task:
#
#     cargo build --release --features selection --example campaign
#     sbatch --array=0-15 examples/campaign.sbatch puzzles.txt --out runs --timeout 60
#
# The arguments go to the example. All nodes must see the program, the puzzles and the output
# directory. The last task to finish writes the scenario. If tasks are cancelled or time out,
# submit again with any range: no logged run is repeated.
#
#SBATCH --job-name=campaign
#SBATCH --array=0-3
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=campaign-%A_%a.out
set -euo pipefail

exec "${CAMPAIGN:-target/release/examples/campaign}" "$@"
