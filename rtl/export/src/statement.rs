//! A kernel's statements, and the nets that each reads and writes.

use super::expression::Expression;
use super::nets::NetId;

#[derive(Clone, Debug)]
pub enum Statement {
    /// `target` is the net or a slice of it.
    Assign {
        net: NetId,
        target: Expression,
        value: Expression,
    },
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// An arm with no label is the default.
    Case {
        subject: Expression,
        arms: Vec<(Option<Expression>, Vec<Statement>)>,
    },
}

impl Statement {
    /// The net and its value, if it assigns a whole net unconditionally.
    pub fn as_full_assignment(&self) -> Option<(NetId, &Expression)> {
        let Self::Assign { target, value, .. } = self else { return None };
        Some((target.as_net()?, value))
    }

    /// The nets that it reads, and those that it writes, with repeats.
    pub fn nets(&self) -> (Vec<NetId>, Vec<NetId>) {
        let (mut reads, mut writes) = Default::default();
        self.collect_nets(&mut reads, &mut writes);
        (reads, writes)
    }

    fn collect_nets(&self, reads: &mut Vec<NetId>, writes: &mut Vec<NetId>) {
        match self {
            Self::Assign { net, target, value } => {
                target.for_each_net(&mut |id| reads.extend((id != *net).then_some(id)));
                value.for_each_net(&mut |id| reads.push(id));
                writes.push(*net);
            }
            Self::If { condition, then, otherwise } => {
                condition.for_each_net(&mut |id| reads.push(id));
                then.iter()
                    .chain(otherwise)
                    .for_each(|statement| statement.collect_nets(reads, writes));
            }
            Self::Case { subject, arms } => {
                subject.for_each_net(&mut |id| reads.push(id));
                arms.iter()
                    .flat_map(|(_, arm)| arm)
                    .for_each(|statement| statement.collect_nets(reads, writes));
            }
        }
    }
}
