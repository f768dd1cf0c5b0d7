"""LRe Trans's parts, against their definitions."""

import itertools

import pytest

torch = pytest.importorskip("torch", reason="the networks need PyTorch")

from torch.nn import functional

from models.behavior.designs import DESIGNS, Options, design_of
from models.behavior.swin import PatchMerging, SwinBlock, WindowAttention
from models.behavior.switchable_norm import STATISTICS, SwitchableNorm


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def attention_by_definition(layer, maps, shift):
    """One token at a time, with windows that start at `shift` and are cut off by the picture's edges."""
    grid, window, heads = maps.shape[1], layer.window, layer.heads
    query, key, value = layer.to_qkv(maps[0]).unflatten(-1, (3, heads, -1)).unbind(2)
    table = layer.position_bias.view(heads, 2 * window - 1, 2 * window - 1)
    places = list(itertools.product(range(grid), repeat=2))
    window_of = {place: [(axis - shift) // window for axis in place] for place in places}
    mixed = []
    for row, column in places:
        near = [place for place in places if window_of[place] == window_of[row, column]]
        logits = [
            (query[row, column] * key[r, c]).sum(-1) / key.shape[-1] ** 0.5
            + table[:, row - r + window - 1, column - c + window - 1]
            for r, c in near
        ]
        weights = torch.stack(logits).softmax(0)[..., None]
        mixed.append((weights * torch.stack([value[place] for place in near])).sum(0).flatten())
    return layer.project(torch.stack(mixed)).view_as(maps)


@pytest.mark.parametrize(("grid", "window", "shifted"), [(8, 4, False), (8, 4, True), (9, 3, True)])
@torch.no_grad()
def test_tokens_attend_within_their_window_and_never_across_the_pictures_edge(grid, window, shifted):
    layer = WindowAttention(8, 2, grid, window, shifted=shifted)
    layer.position_bias.normal_()
    maps = torch.randn(1, grid, grid, 8)
    expected = attention_by_definition(layer, maps, shift=window // 2 if shifted else 0)
    torch.testing.assert_close(layer(maps), expected)


def test_only_a_shifted_block_carries_news_between_neighbouring_windows():
    def reaches_next_window(shifted):
        maps = torch.randn(1, 8, 8, 8, requires_grad=True)
        SwinBlock(8, 1, 8, 4, shifted=shifted)(maps)[0, 3, 3].sum().backward()
        return bool(maps.grad[0, 4, 4].any())

    assert (reaches_next_window(False), reaches_next_window(True)) == (False, True)


def test_patch_merging_joins_each_two_by_two_block_and_pads_an_odd_edge():
    maps = torch.randn(1, 5, 5, 4, requires_grad=True)
    merged = PatchMerging(4)(maps)
    merged[0, 1, 2].sum().backward()
    assert merged.shape == (1, 3, 3, 8)
    assert maps.grad[0].any(-1).nonzero().tolist() == [[2, 4], [3, 4]]


def switched_to(statistic):
    norm = SwitchableNorm(6)
    for logits in (norm.mean_logits, norm.variance_logits):
        logits.data[STATISTICS.index(statistic)] = 50
    return norm


@pytest.mark.parametrize(
    ("statistic", "reference"),
    [
        ("instance", functional.instance_norm),
        ("layer", lambda maps: functional.layer_norm(maps, maps.shape[1:])),
        ("batch", lambda maps: functional.batch_norm(maps, None, None, training=True)),
    ],
)
def test_switchable_normalisation_reduces_to_each_of_its_three(statistic, reference):
    maps = 3 * torch.randn(5, 4, 4, 6) + torch.randn(5, 1, 1, 6)
    expected = reference(maps.movedim(3, 1)).movedim(1, 3)
    torch.testing.assert_close(switched_to(statistic)(maps), expected, atol=1e-4, rtol=1e-4)


def test_inference_uses_the_average_of_the_given_batches_and_no_moving_average():
    norm, maps = switched_to("batch"), torch.randn(2, 4, 4, 6)
    batches = torch.randn(3, 5, 4, 4, 6) * 2 + torch.randn(3, 1, 1, 1, 6)
    norm.average_batches(batches)
    norm(100 + maps)

    variances, means = torch.var_mean(batches, (1, 2, 3), correction=0)
    expected = (maps - means.mean(0)) / variances.mean(0).sqrt()
    torch.testing.assert_close(norm.eval()(maps), expected, atol=1e-4, rtol=1e-4)


@torch.no_grad()
def test_the_papers_size_has_stages_of_128_256_and_512_with_depths_2_2_and_6():
    design = DESIGNS["lre-trans-paper"]
    network, shapes = design.network(10).eval(), []
    for block in network.stages:
        if isinstance(block, SwinBlock):
            block.register_forward_hook(lambda _, __, maps: shapes.append(maps.shape[1:]))

    assert network(torch.randn(1, 16, 3, 224, 224)).shape == (1, 10)
    assert shapes == 2 * [(28, 28, 128)] + 2 * [(14, 14, 256)] + 6 * [(7, 7, 512)]


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("lre-trans", {"patch": 16, "frames": 8}),
        ("lre-trans", {"side": 40, "patch": 4, "colour": True, "norm": "layer"}),
        ("cnn3d", {"frames": 2, "side": 16}),
    ],
)
@torch.no_grad()
def test_a_windows_answer_does_not_depend_on_the_rest_of_its_batch(model, options):
    design = design_of(model, Options(**options))
    network, windows = design.network(4).eval(), torch.randn(3, *design.form.shape)
    torch.testing.assert_close(network(windows[:1]), network(windows)[:1], atol=1e-4, rtol=1e-4)
