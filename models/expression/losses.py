"""Focal loss, with the expression paper's threshold against mislabelled faces."""

from torch import Tensor


def focal_loss(logits: Tensor, targets: Tensor, focus: float, threshold: float = 1.0) -> Tensor:
    """`targets` are shares that sum to 1. With `focus` 0 and `threshold` 1 this is cross-entropy.

    A face counts for nothing when the network is surer than `threshold` of another class than its label.
    """
    log_p = logits.log_softmax(dim=1)
    p = log_p.exp()
    each = -(targets * (1 - p).clamp(min=1e-6) ** focus * log_p).sum(dim=1)
    confidence, predicted = p.detach().max(dim=1)
    mislabelled = (confidence > threshold) & (predicted != targets.argmax(dim=1))
    return (each * ~mislabelled).mean()
