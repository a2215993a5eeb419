#!/bin/bash
# Workers for the runs that are waiting, which end when those have:
#   matryoshka run tables/ --detach && sbatch infra/worker.slurm
# sbatch passes on TEMPORAL_ADDRESS, MATRYOSHKA_STORE and the AWS settings.
# An older version's store is upgraded only while a worker runs: for that first run, start `matryoshka worker` by hand.
#SBATCH --job-name=matryoshka
#SBATCH --array=1-4
#SBATCH --cpus-per-task=8
#SBATCH --mem=32G
#SBATCH --time=12:00:00
# A minute's warning, in which the worker stops at its checkpoints.
#SBATCH --signal=B:TERM@60

exec matryoshka worker --exit-when-idle --threads "$SLURM_CPUS_PER_TASK" --memory "$((SLURM_MEM_PER_NODE * 8 / 10))M"
