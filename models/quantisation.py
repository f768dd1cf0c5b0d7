"""Rewrites an exported network's convolutions in 8 bits: a third of the time, and a quarter of the size."""

import logging
from itertools import takewhile
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static
from torch import Tensor


class _Examples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, examples: Tensor) -> None:
        self._batches = ({"input": batch.numpy()} for batch in examples.split(32))

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self._batches, None)


def quantise(file: Path, examples: Tensor) -> None:
    """`examples` are typical inputs, which set each layer's range."""
    logging.disable(logging.WARNING)  # its advice to optimise first, which the export has done
    try:
        quantize_static(
            file,
            file,
            _Examples(examples),
            op_types_to_quantize=["Conv", "Relu", "MaxPool", "Add"],
            nodes_to_exclude=_before_convolutions(file),
            per_channel=True,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
            activation_type=QuantType.QUInt8,
        )
    finally:
        logging.disable(logging.NOTSET)


def _before_convolutions(file: Path) -> list[str]:
    """Standardising the input needs its full precision."""
    return [node.name for node in takewhile(lambda node: node.op_type != "Conv", onnx.load(file).graph.node)]
