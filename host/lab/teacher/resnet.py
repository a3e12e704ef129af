"""The teacher's network, its loss and its optimiser. src/leaf.rs defines the input."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

SIZE = 15
POINTS = SIZE * SIZE
INPUT = 2 * POINTS + 1
OUTPUT = POINTS + 1
SAMPLE_UNIT = 30_000
LISTED = 512


def convolve(layer: nn.Conv2d, x: Tensor, residual: Tensor | None = None) -> Tensor:
    """A convolution, an optional sum and a ReLU. In play, cuDNN does them in one kernel."""
    if x.is_cuda and not torch.is_grad_enabled():
        shape = ([1, 1], [1, 1], [1, 1], 1)
        if residual is None:
            return torch.cudnn_convolution_relu(x, layer.weight, layer.bias, *shape)
        return torch.cudnn_convolution_add_relu(x, layer.weight, residual, 1, layer.bias, *shape)
    return F.relu(layer(x) if residual is None else layer(x) + residual)


class ResNet(nn.Module):
    """Residual blocks with no normalisation, each of which starts as the identity."""

    def __init__(self, blocks: int = 7, channels: int = 128, head: int = 32) -> None:
        super().__init__()
        self.own, self.foe = nn.Embedding(1024, 16), nn.Embedding(1024, 16)
        self.rule = nn.Embedding(8, 32)
        self.stem = nn.Conv2d(32, channels, 3, padding=1)
        self.trunk = [nn.Conv2d(channels, channels, 3, padding=1) for _ in range(2 * blocks)]
        self.registered = nn.ModuleList(self.trunk)
        self.pooled = nn.Linear(channels, channels)
        self.head = nn.Conv2d(channels, 2 * head, 3, padding=1)
        self.summary = nn.Linear(4 * head, channels)
        self.value = nn.Linear(channels, 1)
        self.policy = nn.Linear(channels, 2 * head)
        for table in (self.own, self.foe, self.rule):
            nn.init.normal_(table.weight, std=0.3)
        for layer in (self.stem, self.head, *self.trunk[::2]):
            nn.init.kaiming_normal_(layer.weight)
        for last in (self.pooled, self.value, self.policy, *self.trunk[1::2]):
            nn.init.zeros_(last.weight)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves, and the logit of the mover's result."""
        own, foe, rule = inputs.int().split([POINTS, POINTS, 1], dim=1)
        x = torch.cat([self.own(own), self.foe(foe)], dim=2) + self.rule(rule)
        x = convolve(self.stem, x.view(-1, SIZE, SIZE, 32).permute(0, 3, 1, 2))
        for block in range(len(self.trunk) // 2):
            if block == len(self.trunk) // 4:
                x = x + self.pooled(x.mean((2, 3)))[:, :, None, None]
            x = convolve(self.trunk[2 * block + 1], convolve(self.trunk[2 * block], x), x)
        points = convolve(self.head, x).permute(0, 2, 3, 1).flatten(1, 2)
        summary = F.relu(self.summary(torch.cat([points.mean(1), points.amax(1) / 4], dim=1)))
        logits = torch.bmm(points, self.policy(summary)[:, :, None])[:, :, 0].float() / 8
        return logits.masked_fill(own < LISTED, -1e4), self.value(summary)[:, 0].float()


def symmetries() -> Tensor:
    """For each of the board's eight symmetries, the order of a sample's columns."""
    board = torch.arange(POINTS).view(SIZE, SIZE)
    images = [it.rot90(turns).flatten() for it in (board, board.T) for turns in range(4)]
    rule, value = torch.tensor([2 * POINTS]), torch.tensor([INPUT + POINTS])
    return torch.stack([torch.cat([it, POINTS + it, rule, INPUT + it, value]) for it in images])


def losses(network: ResNet, samples: Tensor) -> Tensor:
    """The Kullback-Leibler divergences of the policy and of the value from their targets."""
    targets = samples[:, INPUT:].float() / SAMPLE_UNIT
    shares, result = targets[:, :POINTS], targets[:, POINTS]
    with torch.autocast(samples.device.type, torch.bfloat16):
        logits, value = network(samples[:, :INPUT])
    policy = (torch.xlogy(shares, shares) - shares * logits.log_softmax(1)).sum(1).mean()
    entropy = F.binary_cross_entropy(result, result)
    return torch.stack([policy, F.binary_cross_entropy_with_logits(value, result) - entropy])


class Optimiser:
    """Muon (Jordan and others, 2024) for the trunk, and AdamW for the rest."""

    def __init__(self, network: ResNet) -> None:
        self.trunk: list[Tensor] = [layer.weight for layer in network.trunk]
        rest = [it for it in network.parameters() if all(it is not other for other in self.trunk)]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
        self.momentum = torch.zeros_like(torch.stack(self.trunk).flatten(2))

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """One step, at this share of the full learning rate."""
        gradient = torch.stack([it.grad for it in self.trunk if it.grad is not None]).flatten(2)
        x = gradient.lerp(self.momentum.lerp_(gradient, 0.05), 0.95).bfloat16()
        x /= x.norm(dim=(1, 2), keepdim=True) + 1e-12
        for _ in range(5):
            # Newton-Schulz iteration towards the nearest orthogonal matrix.
            square = x @ x.mT
            x = 3.4445 * x + (-4.775 * square + 2.0315 * square @ square) @ x
        rate = 0.01 * pace
        for weight, update in zip(self.trunk, x, strict=True):
            weight.mul_(1 - 0.1 * rate).sub_(update.view(weight.shape), alpha=rate)
        self.adam.param_groups[0]["lr"] = 0.002 * pace
        self.adam.step()
