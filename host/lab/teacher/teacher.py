"""Trains a ResNet by self-play on a GPU, and has it label positions for `gomoku train`."""

import argparse
import copy
import ctypes
import time
from collections.abc import Iterator
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path

import torch
from torch import Tensor

from resnet import INPUT, OUTPUT, Optimiser, ResNet, losses, symmetries

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ON_GPU = DEVICE.type == "cuda"
LEARN, LABEL = 0, 1
# How often each position is trained on, on average.
REUSE = 3.5
# The players follow a moving average of the weights, with this time constant in steps.
AVERAGED_STEPS = 40
VALUE_WEIGHT = 3.0
WARM_UP_STEPS = 60


class Games:
    """Games of the Rust library that share a batch."""

    def __init__(self, library: ctypes.CDLL, count: int, purpose: int, seed: int) -> None:
        library.games_new.restype = c_void_p
        self.library = library
        self.handle = c_void_p(library.games_new(c_size_t(count), *map(c_uint64, (purpose, seed))))
        self.inputs = torch.zeros(count, INPUT, dtype=torch.int16, pin_memory=ON_GPU)
        self.outputs = torch.zeros(count, OUTPUT, pin_memory=ON_GPU)
        self.samples = torch.zeros(4 * count, INPUT + OUTPUT, dtype=torch.int16, pin_memory=ON_GPU)
        self.evaluated = torch.cuda.Event() if ON_GPU else None

    def advance(self, player: ResNet) -> Tensor:
        """Advances each game by one evaluation, which the GPU finishes while the caller goes on.
        Returns the samples of the games that have ended."""
        if self.evaluated:
            self.evaluated.synchronize()
        outputs, inputs, samples = (
            c_void_p(it.data_ptr()) for it in (self.outputs, self.inputs, self.samples)
        )
        self.library.games_advance(self.handle, outputs, inputs)
        count = self.library.games_take(self.handle, samples, c_size_t(len(self.samples)))
        taken = self.samples[:count].to(DEVICE, non_blocking=True)
        with torch.no_grad():
            logits, value = player(self.inputs.to(DEVICE, non_blocking=True))
            self.outputs.copy_(torch.cat([logits, value.sigmoid()[:, None]], 1), non_blocking=True)
        if self.evaluated:
            self.evaluated.record()
        return taken

    def read(self, folder: Path) -> Iterator[Tensor]:
        self.library.games_read(self.handle, c_char_p(bytes(folder)))
        samples, most = c_void_p(self.samples.data_ptr()), c_size_t(len(self.samples))
        while count := self.library.games_take(self.handle, samples, most):
            yield self.samples[:count].to(DEVICE)

    def write(self, folder: Path) -> int:
        return int(self.library.games_write(self.handle, c_char_p(bytes(folder))))

    def points(self) -> tuple[float, int]:
        points = ctypes.c_float()
        games = self.library.games_points(self.handle, ctypes.byref(points))
        return points.value, games


class Learner:
    """The network in training, its average, and a ring of the latest samples."""

    def __init__(self, network: ResNet, window: int, batch: int) -> None:
        self.network, self.average = network, copy.deepcopy(network)
        self.optimiser, self.batch = Optimiser(network), batch
        self.ring = torch.zeros(window, INPUT + OUTPUT, dtype=torch.int16, device=DEVICE)
        self.symmetries = symmetries().to(DEVICE)
        self.added = self.steps = 0
        self.losses = torch.zeros(2, device=DEVICE)

    def add(self, samples: Tensor) -> None:
        places = torch.arange(self.added, self.added + len(samples), device=DEVICE)
        self.ring[places % len(self.ring)] = samples
        self.added += len(samples)

    def step(self, pace: float) -> None:
        rows = torch.randint(min(self.added, len(self.ring)), (self.batch,), device=DEVICE)
        columns = self.symmetries[torch.randint(8, (self.batch,), device=DEVICE)]
        loss = losses(self.network, self.ring[rows].gather(1, columns))
        self.network.zero_grad()
        torch.autograd.backward(loss[0] + VALUE_WEIGHT * loss[1])
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        self.steps += 1
        self.optimiser.step(pace * min(1, self.steps / WARM_UP_STEPS))
        self.losses.lerp_(loss.detach(), max(0.02, 1 / self.steps))
        for old, new in zip(self.average.parameters(), self.network.parameters(), strict=True):
            old.data.lerp_(new.data, 1 / AVERAGED_STEPS)


def player_of(network: ResNet) -> ResNet:
    player = copy.deepcopy(network)
    player.to(torch.half if ON_GPU else torch.float)
    return player


def learn(network: ResNet, groups: list[Games], options: argparse.Namespace) -> None:
    learner = Learner(network, options.window, options.batch)
    if options.shards:
        for samples in groups[0].read(options.shards):
            learner.add(samples)
        for _ in range(2 * min(learner.added, options.window) // options.batch):
            learner.step(1)
        print(f"{learner.added} positions of shards, losses {learner.losses.tolist()}", flush=True)
    player, start, reported = player_of(learner.average), time.monotonic(), 0
    first, last = options.pace
    due, evaluations = 0.0, 0
    while (seconds := time.monotonic() - start) < options.seconds:
        for games in groups:
            samples = games.advance(player)
            learner.add(samples)
            due += REUSE * len(samples) / options.batch
            evaluations += options.games
        # The first games to end are the shortest, so training waits for a fair sample.
        if due >= 1 and learner.added >= options.window // 8:
            due -= 1
            learner.step(first + (last - first) * seconds / options.seconds)
            if learner.steps % 8 == 0:
                player.load_state_dict(learner.average.state_dict())
        if seconds // 20 > reported:
            reported += 1
            counts = f"{evaluations} evaluations, {learner.added} positions, {learner.steps} steps"
            print(f"{seconds:.0f} s: {counts}, losses {learner.losses.tolist()}", flush=True)
            torch.save(learner.average.state_dict(), options.weights)
    torch.save(learner.average.state_dict(), options.weights)


def label(network: ResNet, groups: list[Games], options: argparse.Namespace) -> None:
    options.out.mkdir(parents=True, exist_ok=True)
    player, positions = player_of(network), 0
    while positions < options.positions:
        for games in groups:
            games.advance(player)
            positions += games.write(options.out)
    print(f"{positions} positions are in {options.out}")


def match(network: ResNet, games: Games, options: argparse.Namespace) -> None:
    player = player_of(network)
    while games.points()[1] < options.total:
        games.advance(player)
    print("the teacher has {} points from {} games".format(*games.points()))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the teacher's file, which `learn` makes")
    parser.add_argument("--library", default="target/release/libgomoku_teacher.so")
    parser.add_argument("--games", type=int, default=4096, help="games in a batch")
    parser.add_argument("--seed", type=int, default=0, help="give each run its own")
    commands = parser.add_subparsers(dest="command", required=True)
    command = commands.add_parser("learn", help="improve the teacher by self-play")
    command.add_argument("--seconds", type=float, required=True)
    command.add_argument("--shards", type=Path, help="games of `gomoku selfplay` to start from")
    command.add_argument("--pace", type=float, nargs=2, default=[1, 1], metavar=("FIRST", "LAST"))
    command.add_argument("--window", type=int, default=1_200_000, help="positions to train on")
    command.add_argument("--batch", type=int, default=2048, help="positions in a step")
    command = commands.add_parser("label", help="write shards")
    command.add_argument("--positions", type=int, required=True)
    command.add_argument("--out", type=Path, required=True)
    command = commands.add_parser("match", help="play freestyle against the engine")
    command.add_argument("--nodes", type=int, required=True, help="the engine's, at least 2")
    command.add_argument("--total", type=int, default=400, help="games")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    network = ResNet().to(DEVICE)
    for parameter in network.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    if options.command != "learn" or options.weights.exists():
        network.load_state_dict(torch.load(options.weights, map_location=DEVICE))
    library = ctypes.CDLL(options.library)
    if options.command == "match":
        match(network, Games(library, options.games, options.nodes, options.seed), options)
        return
    # The GPU evaluates one group while the processor advances the other.
    run, purpose = (learn, LEARN) if options.command == "learn" else (label, LABEL)
    groups = [Games(library, options.games, purpose, 2 * options.seed + it) for it in range(2)]
    run(network, groups, options)


if __name__ == "__main__":
    main()
