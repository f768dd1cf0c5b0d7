"""The foreground prior: what a low-rank background, found by robust PCA, leaves unexplained."""

import torch
from torch import Tensor, nn

GRID = 16
RANK = 3
REFITS = 3


def robust_pca(matrix: Tensor, iterations: int = 40) -> tuple[Tensor, Tensor]:
    """Low-rank and sparse parts that add up to `matrix`, by the inexact augmented Lagrangian method."""
    sparsity = max(matrix.shape) ** -0.5
    penalty = 1.25 / float(torch.linalg.matrix_norm(matrix, 2) + 1e-9)
    low_rank, sparse, multiplier = (torch.zeros_like(matrix) for _ in range(3))
    for _ in range(iterations):
        left, values, right = torch.linalg.svd(matrix - sparse + multiplier / penalty, full_matrices=False)
        low_rank = left * (values - 1 / penalty).clamp(min=0) @ right
        sparse = nn.functional.softshrink(matrix - low_rank + multiplier / penalty, sparsity / penalty)
        multiplier = multiplier + penalty * (matrix - low_rank - sparse)
        penalty *= 1.3
    return low_rank, sparse


class Foreground(nn.Module):
    """The background's basis is learned once, so that each new frame needs a projection and no SVD."""

    def __init__(self) -> None:
        super().__init__()
        self.basis = nn.Buffer(torch.zeros(RANK, 3 * GRID * GRID))
        self.noise = nn.Buffer(torch.ones(()))

    def fit(self, frames: Tensor) -> None:
        background, sparse = robust_pca(_cells(frames))
        directions = torch.linalg.svd(background, full_matrices=False).Vh[:RANK]
        self.basis[: len(directions)] = directions
        self.noise.copy_(sparse.std() + 1e-6)

    def forward(self, frames: Tensor) -> Tensor:
        """From 0 in the background towards 1 in the foreground, as (count, 1, GRID, GRID)."""
        cells = _cells(frames)
        sparse = torch.zeros_like(cells)
        for _ in range(REFITS):
            residual = cells - (cells - sparse) @ self.basis.T @ self.basis
            sparse = residual - residual.clamp(-self.noise, self.noise)
        return (sparse.abs() / self.noise).view(-1, 3, GRID, GRID).mean(1, keepdim=True).tanh()


def _cells(frames: Tensor) -> Tensor:
    return nn.functional.avg_pool2d(frames, frames.shape[-1] // GRID).flatten(1)
