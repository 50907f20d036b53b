"""Labels late positions with their exact scores, and saves them for training."""

import numpy as np

from flipstakes.othello import batch

games = batch.Batch(1000, seed=1, auto_reset=False)
for _ in range(50):
    games.step(games.random_actions())
positions = games.positions()
positions = positions[games.legal_masks().any(axis=1)]  # a few games have ended

labels = batch.solve(positions)
np.savez("labelled.npz", planes=batch.observations(positions), scores=labels.scores)

error = np.abs(batch.evaluate(positions) - labels.scores).mean()
print(f"{labels.exact.sum()} exact labels; the evaluation misses them by {error:.1f} discs")
