"""An exported compact network, as one that can be trained further."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from models.expression.compact import CompactNet
from robot_app.errors import UserError
from robot_app.labels import EXPRESSIONS

SETTLED_WEIGHT_RMS = 0.07
"""About where training leaves a kernel. Under normalisation its size only sets how fast it learns."""


def reopened(file: Path) -> CompactNet:
    """Its batch normalisation stays folded in, which also suits the few pictures of a fine-tuning."""
    network = CompactNet(len(EXPRESSIONS)).eval()
    for block in _blocks(network):
        block[0], block[1] = fuse_conv_bn_eval(block[0], block[1]), nn.Identity()  # type: ignore[type-var,arg-type]
    model = onnx.load(file)
    stored = _layer_weights(model.graph)
    if [value.shape for value in stored] != [parameter.shape for parameter in network.parameters()]:
        raise UserError(f"{file} is not a compact expression model.")
    # Calibration is folded into the last layer, so that training starts from the same answers.
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    stored[-2:] = [value / float(metadata["temperature"]) for value in stored[-2:]]
    for parameter, value in zip(network.parameters(), stored, strict=True):
        parameter.detach().copy_(value)
    return network


@torch.no_grad()
def restore_normalisation(network: CompactNet, faces: Tensor) -> None:
    """For a long training. The answers stay as they were."""
    blocks = list(_blocks(network))
    outputs: list[Tensor] = []
    hooks = [
        block[0].register_forward_hook(lambda *seen: outputs.append(seen[2].clone())) for block in blocks
    ]
    network(faces)
    for block, hook, output in zip(blocks, hooks, outputs, strict=True):
        hook.remove()
        layer, norm = block[0], nn.BatchNorm2d(output.shape[1])
        assert isinstance(layer, nn.Conv2d)
        assert layer.bias is not None
        spread, mean = torch.std_mean(output, (0, 2, 3))
        scale = SETTLED_WEIGHT_RMS / (layer.weight.square().mean((1, 2, 3)).sqrt() + 1e-9)
        layer.weight.mul_(scale.view(-1, 1, 1, 1))
        norm.running_mean, norm.running_var = (mean - layer.bias) * scale, (spread * scale) ** 2
        norm.weight.copy_(spread)
        norm.bias.copy_(mean)
        layer.bias, block[1] = None, norm.eval()


def _blocks(network: nn.Module) -> Iterator[nn.Sequential]:
    for block in list(network.modules()):
        if isinstance(block, nn.Sequential) and isinstance(block[0], nn.Conv2d):
            yield block


def _layer_weights(graph: onnx.GraphProto) -> list[Tensor]:
    values = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            whole, scale = values[node.input[0]], values[node.input[1]]
            values[node.output[0]] = (whole.T.astype(np.float32) * scale).T  # a scale for each output channel
    layers = (node for node in graph.node if node.op_type in ("Conv", "Gemm"))
    return [torch.tensor(values[name]) for node in layers for name in node.input[1:]]
