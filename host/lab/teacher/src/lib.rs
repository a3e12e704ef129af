//! The games of the teacher, a ResNet that `teacher.py` trains by self-play and that then labels
//! positions for `gomoku train`. That script holds the network alone, and calls the functions here
//! for everything that concerns the game. They stop the process if a file cannot be used.

mod actor;
mod leaf;
mod tree;

use std::ffi::{CStr, c_char};
use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use fastrand::Rng;
use gomoku_engine::{Position, Weights};
use gomoku_train::{Episode, Shard, replay};
use rayon::prelude::*;

use actor::{Actor, Finished, Purpose, Sample, sample};
use leaf::{Input, Leaf, Output, POINTS, RULES, SIZE, examine, rules};

/// Games in a shard.
const SHARD_GAMES: usize = 2000;

/// Games that share a batch of the network.
pub struct Games {
    actors: Vec<Actor>,
    seed: u64,
    samples: Vec<Sample>,
    /// By rule: the games that no shard holds yet.
    episodes: [Vec<Episode>; RULES.len()],
    shards: usize,
    points: Vec<f32>,
}

/// Starts `count` games: to learn from if `purpose` is 0, to label if it is 1, and otherwise as a
/// match against the engine at that many nodes a move.
#[unsafe(no_mangle)]
pub extern "C" fn games_new(count: usize, purpose: u64, seed: u64) -> Box<Games> {
    let purpose = match purpose {
        0 => Purpose::Learn,
        1 => Purpose::Label,
        nodes => Purpose::Match(nodes),
    };
    let mut random = Rng::with_seed(seed);
    let actors = (0..count).map(|_| Actor::new(purpose, random.fork())).collect();
    let (samples, episodes, shards, points) = Default::default();
    Box::new(Games { actors, seed, samples, episodes, shards, points })
}

/// Gives each game its output, and has it write its next input.
///
/// # Safety
/// Both arrays have an element for each game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn games_advance(
    games: &mut Games,
    outputs: *const Output,
    inputs: *mut Input,
) {
    let count = games.actors.len();
    // SAFETY: as above.
    let (outputs, inputs) = unsafe {
        (slice::from_raw_parts(outputs, count), slice::from_raw_parts_mut(inputs, count))
    };
    let each = (&mut games.actors, outputs, inputs).into_par_iter();
    each.for_each(|(actor, output, input)| actor.advance(output, input));
    for actor in &mut games.actors {
        let Finished { samples, episodes, points } = std::mem::take(&mut actor.finished);
        games.samples.extend(samples);
        games.points.extend(points);
        for (rule, episode) in episodes {
            games.episodes[RULES.iter().take_while(|&&it| it != rule).count()].push(episode);
        }
    }
}

/// Moves up to `most` samples into `samples`, and returns how many.
///
/// # Safety
/// The array has `most` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn games_take(games: &mut Games, samples: *mut Sample, most: usize) -> usize {
    let taken = games.samples.split_off(games.samples.len().saturating_sub(most));
    // SAFETY: as above.
    unsafe { slice::from_raw_parts_mut(samples, taken.len()) }.copy_from_slice(&taken);
    taken.len()
}

/// Returns how many games of a match are over, and writes the teacher's points from them.
#[unsafe(no_mangle)]
pub extern "C" fn games_points(games: &Games, points: &mut f32) -> usize {
    *points = games.points.iter().sum();
    games.points.len()
}

/// Adds the samples of the 15x15 shards in `folder`, which the engine played.
///
/// # Safety
/// `folder` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn games_read(games: &mut Games, folder: *const c_char) {
    // SAFETY: as above.
    let paths = or_exit(Shard::find(&[unsafe { path(folder) }]));
    let each: Result<Vec<_>> =
        paths.par_iter().map(|it| shard_samples(&Shard::read(it)?)).collect();
    games.samples.extend(or_exit(each).into_iter().flatten());
}

/// Writes a shard into `folder` for each rule that has enough games, and returns their positions.
///
/// # Safety
/// `folder` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn games_write(games: &mut Games, folder: *const c_char) -> usize {
    // SAFETY: as above.
    let (folder, mut positions) = (unsafe { path(folder) }, 0);
    for (rule, episodes) in RULES.into_iter().zip(&mut games.episodes) {
        if episodes.len() >= SHARD_GAMES {
            let shard = Shard::new(rules(rule), "teacher".into(), 0, std::mem::take(episodes));
            positions += shard.positions();
            or_exit(shard.write(&folder.join(Shard::name(rules(rule), games.seed, games.shards))));
            games.shards += 1;
        }
    }
    positions
}

fn shard_samples(shard: &Shard) -> Result<Vec<Sample>> {
    let (rules, mut samples) = (shard.rules()?, Vec::new());
    if rules.size() != SIZE || rules.win() != 5 || !RULES.contains(&rules.rule()) {
        return Ok(samples);
    }
    let (mut position, mut input) = (Position::new(&Weights::zero(rules)), [0; 2 * POINTS + 1]);
    for episode in &shard.games {
        replay(episode, 0.85, &mut position, |labelled, _| {
            if let Leaf::Open(moves) = examine(labelled.game, &mut input) {
                let policy = labelled.policy.shares().filter(|(point, _)| moves.contains(point));
                samples.push(sample(&input, policy, labelled.target));
            }
        })?;
    }
    Ok(samples)
}

unsafe fn path(text: *const c_char) -> PathBuf {
    // SAFETY: the caller passes a C string.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().as_ref().into()
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("teacher: {error:#}");
        std::process::exit(1)
    })
}
