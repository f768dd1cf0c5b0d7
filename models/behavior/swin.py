"""The parts of a Swin Transformer. Feature maps are (batch, rows, columns, width), and square."""

import torch
from torch import Tensor, nn
from torch.nn import functional

MLP_RATIO = 4
# Gives no weight after a softmax; finite, since infinities do not survive every ONNX runtime.
MASKED = -1e4


def to_windows(maps: Tensor, window: int) -> Tensor:
    """As (batch, windows, tokens of a window, width)."""
    across = maps.shape[1] // window
    tiles = maps.reshape(-1, across, window, across, window, maps.shape[-1])
    return tiles.transpose(2, 3).flatten(3, 4).flatten(1, 2)


def from_windows(windows: Tensor, window: int, grid: int) -> Tensor:
    tiles = windows.reshape(-1, grid // window, grid // window, window, window, windows.shape[-1])
    return tiles.transpose(2, 3).flatten(3, 4).flatten(1, 2)


class WindowAttention(nn.Module):
    """W-MSA, or SW-MSA when `shifted`, with a learned bias for each relative position."""

    bias_index: Tensor
    mask: Tensor

    def __init__(self, width: int, heads: int, grid: int, max_window: int, *, shifted: bool) -> None:
        super().__init__()
        self.heads = heads
        self.window = window = max(size for size in range(1, max_window + 1) if grid % size == 0)
        self.shift = window // 2 if shifted and window < grid else 0
        self.to_qkv = nn.Linear(width, 3 * width)
        self.project = nn.Linear(width, width)
        self.position_bias = nn.Parameter(torch.zeros(heads * (2 * window - 1) ** 2))
        self.register_buffer("bias_index", _relative_positions(window), persistent=False)
        self.register_buffer("mask", _wrap_mask(grid, window, self.shift), persistent=False)

    def forward(self, maps: Tensor) -> Tensor:
        windows = to_windows(self._rolled(maps, -self.shift), self.window)
        query, key, value = self.to_qkv(windows).unflatten(-1, (3, self.heads, -1)).permute(3, 0, 1, 4, 2, 5)
        bias = self.position_bias.view(self.heads, -1)[:, self.bias_index] + self.mask
        weights = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
        mixed = self.project((weights @ value).transpose(2, 3).flatten(3))
        return self._rolled(from_windows(mixed, self.window, maps.shape[1]), self.shift)

    @staticmethod
    def _rolled(maps: Tensor, shift: int) -> Tensor:
        return maps.roll((shift, shift), (1, 2)) if shift else maps


def _relative_positions(window: int) -> Tensor:
    """For each pair of a window's tokens, its place in the (2 window - 1)² table of biases."""
    places = torch.cartesian_prod(torch.arange(window), torch.arange(window))
    down, across = (places[:, None] - places + window - 1).unbind(-1)
    return down * (2 * window - 1) + across


def _wrap_mask(grid: int, window: int, shift: int) -> Tensor:
    """Rolling puts opposite edges of the picture in one window; they must not attend to each other."""
    wrapped = (torch.arange(grid) >= grid - shift).long()
    regions = to_windows((2 * wrapped[:, None] + wrapped)[None, :, :, None], window)[0]
    return (regions != regions.mT)[:, None] * MASKED


class SwinBlock(nn.Module):
    def __init__(self, width: int, heads: int, grid: int, max_window: int, *, shifted: bool) -> None:
        super().__init__()
        attention = WindowAttention(width, heads, grid, max_window, shifted=shifted)
        self.attention = nn.Sequential(nn.LayerNorm(width), attention)
        hidden = MLP_RATIO * width
        self.mlp = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, width)
        )

    def forward(self, maps: Tensor) -> Tensor:
        attended = maps + self.attention(maps)
        mixed: Tensor = attended + self.mlp(attended)
        return mixed


class PatchMerging(nn.Module):
    """Halves the grid, rounding up, and doubles the width."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.reduce = nn.Sequential(nn.LayerNorm(4 * width), nn.Linear(4 * width, 2 * width, bias=False))

    def forward(self, maps: Tensor) -> Tensor:
        if maps.shape[1] % 2:
            maps = functional.pad(maps, (0, 0, 0, 1, 0, 1))
        grid = maps.shape[1] // 2
        merged: Tensor = self.reduce(to_windows(maps, 2).flatten(2).unflatten(1, (grid, grid)))
        return merged
