"""Writes a trained network as one ONNX file that says what it expects."""

import json
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn

from models.quantisation import quantise


def export_onnx(
    network: nn.Module,
    example: Tensor | Mapping[str, Tensor],
    out: Path,
    metadata: Mapping[str, object],
    typical: Tensor | None = None,
) -> None:
    """`example` is a batch of two or more, or named inputs of fixed shapes. Metadata is stored as JSON."""
    inputs = {"input": example} if isinstance(example, Tensor) else example
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.cpu().eval(),
            tuple(inputs.values()),
            input_names=list(inputs),
            output_names=["output"],
            dynamic_shapes=({0: torch.export.Dim("batch")},) if isinstance(example, Tensor) else None,
            verbose=False,
        )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with the paths of the machine that trained
    program.model.metadata_props.update({key: json.dumps(value) for key, value in metadata.items()})
    out.parent.mkdir(parents=True, exist_ok=True)
    partial = out.with_suffix(".partial.onnx")
    program.save(partial, external_data=False)
    if typical is not None:
        quantise(partial, typical)
    partial.replace(out)
