"""The baseline: a small 3D CNN that reads the same windows."""

from torch import Tensor, nn

from robot_app.perception.clip_model import WindowFormat

# Width, and stride over (time, rows, columns).
LAYERS = ((32, (2, 2, 2)), (64, (1, 2, 2)), (128, (2, 2, 2)))
STEM_WIDTH = 16


class Cnn3d(nn.Module):
    def __init__(self, window: WindowFormat, classes: int) -> None:
        super().__init__()
        width = STEM_WIDTH
        layers = _normalised(
            nn.Conv3d(window.shape[1], width, (2, 4, 4), stride=2, padding=(0, 1, 1), bias=False)
        )
        for wider, stride in LAYERS:
            layers += _normalised(nn.Conv3d(width, wider, 3, stride, padding=1, bias=False))
            width = wider
        self.features = nn.Sequential(*layers)
        self.classify = nn.Linear(width, classes)

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.classify(self.features(windows.transpose(1, 2)).mean((2, 3, 4)))
        return logits


def _normalised(convolution: nn.Conv3d) -> list[nn.Module]:
    return [convolution, nn.BatchNorm3d(convolution.out_channels), nn.ReLU()]
