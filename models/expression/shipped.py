"""The shipped ONNX file as a network that can be trained further."""

import json

import onnx
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from models.expression.compact import CompactNet
from robot_app import resources
from robot_app.labels import EXPRESSIONS

FILE = resources.WEIGHTS / "expression.onnx"


def shipped_network() -> CompactNet:
    """Its batch normalisation stays folded in, which also suits the few pictures of a fine-tuning."""
    network = CompactNet(len(EXPRESSIONS)).eval()
    for block in list(network.modules()):
        if (
            isinstance(block, nn.Sequential)
            and isinstance(block[0], nn.Conv2d)
            and isinstance(block[1], nn.BatchNorm2d)
        ):
            block[0], block[1] = fuse_conv_bn_eval(block[0], block[1]), nn.Identity()
    model = onnx.load(FILE)
    values = {
        tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in model.graph.initializer
    }
    stored = [
        values[name]
        for node in model.graph.node
        if node.op_type in ("Conv", "Gemm")
        for name in node.input[1:]
    ]
    # Calibration is folded into the last layer, so that training starts from the very same answers.
    metadata = {entry.key: json.loads(entry.value) for entry in model.metadata_props}
    stored[-2:] = [value / metadata["temperature"] for value in stored[-2:]]
    for parameter, value in zip(network.parameters(), stored, strict=True):
        parameter.detach().copy_(value)
    return network
