//! Splits a kernel's statements into continuous assignments and one `always` block.
//!
//! A kernel runs from top to bottom, and may assign a signal several times. A signal that is assigned
//! once becomes a continuous assignment, unless that would change the values that it reads, or make a
//! path out of the `always` block and back into it.

use std::collections::{BTreeMap, HashSet};

use super::expression::Expression;
use super::nets::NetId;
use super::statement::Statement;

pub struct Process {
    /// Nets that always equal one expression, in the kernel's order.
    pub continuous: Vec<(NetId, Expression)>,
    /// The rest.
    pub block: Vec<Statement>,
    /// The nets that the block assigns.
    pub variables: HashSet<NetId>,
    /// The nets that the kernel reads.
    pub read: HashSet<NetId>,
}

impl Process {
    pub fn new(statements: Vec<Statement>) -> Self {
        let statements = without_dead_stores(statements);
        let uses: Vec<_> = statements.iter().map(Statement::nets).collect();
        let read: HashSet<_> = uses.iter().flat_map(|(reads, _)| reads).copied().collect();
        let mut writers: BTreeMap<NetId, Vec<usize>> = BTreeMap::new();
        for (index, (_, writes)) in uses.iter().enumerate() {
            writes.iter().for_each(|&net| writers.entry(net).or_default().push(index));
        }

        let is_assigned_once =
            |at: &[usize]| at.len() == 1 && statements[at[0]].as_full_assignment().is_some();
        let mut variables: HashSet<_> =
            writers.iter().filter(|(_, at)| !is_assigned_once(at)).map(|(&net, _)| net).collect();
        loop {
            let needs_block = |&(net, at): &(&NetId, &Vec<usize>)| {
                let mut inputs = uses[at[0]].0.iter().filter(|input| variables.contains(input));
                !variables.contains(net)
                    && inputs.any(|input| read.contains(net) || writers[input].last() > at.first())
            };
            let moved: Vec<_> = writers.iter().filter(needs_block).map(|(&net, _)| net).collect();
            if moved.is_empty() {
                break;
            }
            variables.extend(moved);
        }

        let (mut continuous, mut block) = (Vec::new(), Vec::new());
        for statement in statements {
            match statement.as_full_assignment().filter(|(net, _)| !variables.contains(net)) {
                Some((net, value)) => continuous.push((net, value.clone())),
                None => block.push(statement),
            }
        }
        Self { continuous, block, variables, read }
    }
}

/// Dead-store elimination. A register's default value is often overwritten before anything reads it.
fn without_dead_stores(statements: Vec<Statement>) -> Vec<Statement> {
    let (mut kept, mut overwritten) = (Vec::new(), HashSet::new());
    for statement in statements.into_iter().rev() {
        if statement.as_full_assignment().is_some_and(|(net, _)| !overwritten.insert(net)) {
            continue;
        }
        for net in statement.nets().0 {
            overwritten.remove(&net);
        }
        kept.push(statement);
    }
    kept.reverse();
    kept
}
