//! A game with its variations, its comments and whatever else its file says.
//!
//! Nodes lie in one vector, so nothing here recurses, however deep the tree. Each keeps its SGF
//! properties as they were written, and so loses none that this program does not know.

mod info;
pub(crate) mod opening;
mod transpositions;
mod walk;

use std::iter::successors;
use std::num::NonZeroU32;

use gomoku_engine::{Move, MoveError, Point, Rules, Stone};

use crate::sgf_syntax::{SgfPoint, escape, format_point, parse_point, unescape, values};
use crate::{Error, MAX_NODES};

/// A move as the file has it, not yet checked. No point means a pass.
pub(crate) type RawMove = (Stone, Option<SgfPoint>);

/// `tt` is Go's pass, except on a board that has the point.
const GO_PASS: SgfPoint = (19, 19);

/// A node of one [`Tree`]. It stays valid however that tree is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The start of the game. It holds no move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    raw_move: Option<RawMove>,
    /// An index into the tree's. Most nodes of a library have none, and share the first.
    properties: u32,
}

/// A game as a tree of nodes. A node's first child continues its line, and the others are
/// variations. Methods panic on a [`NodeId`] that another tree gave out and this one lacks.
///
/// ```
/// use gomoku_engine::{Move, Rules};
/// use gomoku_records::{NodeId, Tree};
/// let mut tree = Tree::new(Rules::default());
/// let first = tree.play(NodeId::ROOT, Move::At("h8".parse().unwrap())).unwrap();
/// let reply = tree.play(first, Move::Pass).unwrap();
/// tree.set_comment(reply, "generous");
/// assert_eq!(tree.game_at(reply).unwrap().to_string(), "h8,pass");
/// assert!(tree.to_sgf().ends_with(";B[hh];W[]C[generous])\n"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub(crate) rules: Rules,
    nodes: Vec<Node>,
    /// SGF, such as `C[good]LB[aa:1][bb:2]`, with names in upper case. The first stays empty.
    properties: Vec<String>,
}

impl Tree {
    /// A game with no moves.
    pub fn new(rules: Rules) -> Self {
        let mut tree = Self::empty(rules);
        tree.set_rules(rules, false);
        tree
    }

    /// A tree whose root has no properties yet.
    pub(crate) fn empty(rules: Rules) -> Self {
        Self { rules, nodes: vec![Node::default()], properties: vec![String::new()] }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The node before `node`; none for the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The nodes that may follow `node`, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.nodes[node.index()].first_child;
        successors(first, |&child| self.next_sibling(child))
    }

    /// The child of `node`'s parent that comes after it.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// `node` and each first child after it.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).next())
    }

    /// The root and each first child after it.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(NodeId::ROOT)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// Whether there is any line but the main one.
    pub fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.children(node).nth(1).is_some())
    }

    /// The move in `node` and who made it. A node may have none, or one that is off the board.
    pub fn played(&self, node: NodeId) -> Option<(Stone, Move)> {
        let (stone, place) = self.raw_move(node)?;
        Some((stone, self.move_at(place).ok()?))
    }

    /// Whether `node` has a move, even one that is off the board.
    pub fn has_move(&self, node: NodeId) -> bool {
        self.raw_move(node).is_some()
    }

    /// The comment on `node`, which may be empty.
    pub fn comment(&self, node: NodeId) -> String {
        self.values(node, "C").collect::<Vec<_>>().join("\n")
    }

    /// Changes the comment on `node`. An empty one is removed.
    pub fn set_comment(&mut self, node: NodeId, comment: &str) {
        self.set(node, "C", comment);
    }

    /// The texts that `node` puts on points.
    pub fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, String)> {
        self.values(node, "LB").filter_map(|value| {
            let (place, text) = value.split_once(':')?;
            let point = self.point_at(parse_point(place).ok()?).ok()?;
            (!text.trim().is_empty()).then(|| (point, text.trim().to_owned()))
        })
    }

    /// Adds to them.
    pub fn add_label(&mut self, node: NodeId, point: Point, text: &str) {
        self.append_label(node, self.sgf_point(point), text);
    }

    pub(crate) fn append_label(&mut self, node: NodeId, place: SgfPoint, text: &str) {
        self.append(node, "LB", &format!("{}:{}", format_point(place), escape(text)));
    }

    /// Whether `node` holds anything but a move.
    pub fn has_properties(&self, node: NodeId) -> bool {
        !self.properties(node).is_empty()
    }

    /// The values of an SGF property of `node`, such as `LB`.
    pub fn values(&self, node: NodeId, name: &str) -> impl Iterator<Item = String> {
        let named = values(self.properties(node)).filter(move |value| value.0 == name);
        named.map(|(_, value)| unescape(value))
    }

    /// The child of `node` in which the side to move plays `played`. A new one comes last.
    ///
    /// # Errors
    /// If the move cannot be played there, or the tree is full.
    pub fn play(&mut self, node: NodeId, played: Move) -> Result<NodeId, Error> {
        let mut game = self.game_at(node)?;
        let turn = (game.to_move(), played);
        if let Some(child) = self.children(node).find(|&child| self.played(child) == Some(turn)) {
            return Ok(child);
        }
        let unplayable = |cause: MoveError| Error::Unplayable(cause.to_string());
        match played {
            Move::At(point) => game.play(point).map_err(unplayable)?,
            Move::Pass if game.outcome().is_some() => {
                return Err(Error::Unplayable("the game is over".into()));
            }
            Move::Pass => {}
        }
        self.add_move(node, turn.0, played)
    }

    /// Adds a last child in which `stone` plays `played`, without checking that it can.
    ///
    /// # Errors
    /// If the tree is full.
    pub fn add_move(&mut self, node: NodeId, stone: Stone, played: Move) -> Result<NodeId, Error> {
        self.add_child(node, Some((stone, played.point().map(|point| self.sgf_point(point)))))
    }

    /// Adds `line` after `node` as a branch of its own, even if a child starts with the same move. The
    /// first new node gets `comment`. The line stops before any move that cannot be played.
    pub fn add_variation(&mut self, mut node: NodeId, line: &[Point], mut comment: &str) {
        let Ok(mut game) = self.game_at(node) else { return };
        for &point in line {
            let (stone, Ok(())) = (game.to_move(), game.play(point)) else { return };
            let Ok(child) = self.add_move(node, stone, Move::At(point)) else {
                return;
            };
            self.set_comment(child, std::mem::take(&mut comment));
            node = child;
        }
    }

    /// Cuts `node` off, with all that follows it. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let kept: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
            self.set_children(parent, &kept);
        }
    }

    /// Undoes [`Self::remove`]: `node` is again its parent's child of this `index`, or else the last.
    pub fn restore(&mut self, node: NodeId, index: usize) {
        if let Some(parent) = self.parent(node) {
            let mut children: Vec<_> = self.children(parent).filter(|&it| it != node).collect();
            children.insert(index.min(children.len()), node);
            self.set_children(parent, &children);
        }
    }

    /// Makes whatever is added after the main line's last node a variation. SGF's main line is each
    /// first child, so that takes an [empty end](Self::is_empty_end). A tree of one node stays open.
    pub fn close_main_line(&mut self) {
        let end = self.end();
        if end != NodeId::ROOT && !self.is_empty_end(end) {
            // A tree that is full takes no further move either.
            self.add_child(end, None).ok();
        }
    }

    /// Whether `node` only marks where a line ends: it has no move, property or child.
    pub fn is_empty_end(&self, node: NodeId) -> bool {
        let Node { parent, first_child, raw_move, .. } = &self.nodes[node.index()];
        parent.is_some()
            && first_child.is_none()
            && raw_move.is_none()
            && !self.has_properties(node)
    }

    /// Whether `node` has no move, and changes the stones or the side to move.
    pub fn is_set_up(&self, node: NodeId) -> bool {
        self.raw_move(node).is_none() && self.edits_board(node)
    }

    /// Whether `node` changes the stones or the side to move, apart from any move.
    pub fn edits_board(&self, node: NodeId) -> bool {
        values(self.properties(node)).any(|(name, _)| matches!(name, "AB" | "AW" | "AE" | "PL"))
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            let others = self.children(parent).filter(|&child| child != node);
            let children: Vec<_> = [node].into_iter().chain(others).collect();
            self.set_children(parent, &children);
            node = parent;
        }
    }

    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        for (index, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(index + 1).copied();
        }
        let parent = &mut self.nodes[parent.index()];
        (parent.first_child, parent.last_child) =
            (children.first().copied(), children.last().copied());
    }

    /// Adds a last child.
    pub(crate) fn add_child(
        &mut self,
        parent: NodeId,
        raw_move: Option<RawMove>,
    ) -> Result<NodeId, Error> {
        if self.nodes.len() == MAX_NODES {
            return Err(Error::Unplayable(format!("the game has more than {MAX_NODES} nodes")));
        }
        make_room(&mut self.nodes)?;
        make_room(&mut self.properties)?;
        let node = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(Node { parent: Some(parent), raw_move, ..Node::default() });
        match self.nodes[parent.index()].last_child.replace(node) {
            Some(previous) => self.nodes[previous.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        Ok(node)
    }

    /// Puts a move in `node`, or in a new child if `node` is the root or has one.
    pub(crate) fn play_in_or_after(
        &mut self,
        node: NodeId,
        raw_move: RawMove,
    ) -> Result<NodeId, Error> {
        if node == NodeId::ROOT || self.raw_move(node).is_some() {
            return self.add_child(node, Some(raw_move));
        }
        self.nodes[node.index()].raw_move = Some(raw_move);
        Ok(node)
    }

    pub(crate) fn raw_move(&self, node: NodeId) -> Option<RawMove> {
        self.nodes[node.index()].raw_move
    }

    pub(crate) fn properties(&self, node: NodeId) -> &str {
        &self.properties[self.nodes[node.index()].properties as usize]
    }

    fn properties_mut(&mut self, node: NodeId) -> &mut String {
        let index = &mut self.nodes[node.index()].properties;
        if *index == 0 {
            *index = self.properties.len() as u32;
            self.properties.push(String::new());
        }
        &mut self.properties[*index as usize]
    }

    /// Adds a value that is escaped already. With no name, it goes to the last property.
    pub(crate) fn append(&mut self, node: NodeId, name: &str, escaped: &str) {
        self.properties_mut(node).extend([name, "[", escaped, "]"]);
    }

    /// Gives a property one value, or none if `text` is empty. Its `name` is in capitals, and no move's.
    pub fn set(&mut self, node: NodeId, name: &str, text: &str) {
        let properties = std::mem::take(self.properties_mut(node));
        let mut before = "";
        for (other, value) in values(&properties).filter(|value| value.0 != name) {
            let is_new = std::mem::replace(&mut before, other) != other;
            self.append(node, if is_new { other } else { "" }, value);
        }
        if !text.is_empty() {
            self.append(node, name, &escape(text));
        }
    }

    fn sgf_point(&self, point: Point) -> SgfPoint {
        point.to_top(self.rules.size())
    }

    fn point_at(&self, place @ (x, y): SgfPoint) -> Result<Point, Error> {
        let size = self.rules.size();
        let off_board = || Error::OffBoard { place: format_point(place), size };
        Point::from_top(x.into(), y.into(), size).ok_or_else(off_board)
    }

    fn move_at(&self, place: Option<SgfPoint>) -> Result<Move, Error> {
        match place.filter(|&place| place != GO_PASS || self.rules.size() > GO_PASS.0) {
            Some(place) => self.point_at(place).map(Move::At),
            None => Ok(Move::Pass),
        }
    }
}

/// Makes room for one more. Doubling would refuse a large tree that fits.
fn make_room<T>(items: &mut Vec<T>) -> Result<(), Error> {
    if items.len() == items.capacity() {
        items.try_reserve_exact(items.len() / 8 + 16)?;
    }
    Ok(())
}
