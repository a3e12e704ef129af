//! Trees: what they keep, how they are walked and changed, and archives of them.

use fastrand::Rng;
use gomoku_engine::{Move, Rules, Stone};
use gomoku_records::{NodeId, Tree};

use crate::{collection, opened};

fn at(point: &str) -> Move {
    Move::At(point.parse().unwrap())
}

#[test]
fn sgf_comes_back_with_every_property_known_or_not() {
    let text = "(;FF[4]GM[1]CA[UTF-8]AP[Other:1\\:2]SZ[15]RU[Soosyrv-8]RE[B+3]DT[2020-01-02]\
                MULTIGOGM[1]AB[aa:bb][dd]PL[W]\n;W[hh]C[two\nlines \\] \\\\]LB[aa:x\\:y][bb:z]\n\
                (;B[tt]TE[1];W[hh];B[zz])\n(;AE[aa];B[]))\n";
    assert_eq!(opened(text, 0).tree.to_sgf(), text);
}

#[test]
fn any_tree_reads_back_with_its_lines_and_comments() {
    let mut random = Rng::with_seed(1);
    let pieces = ["]", "\\", "(;FF[4", "(; GM[4]", ";B[aa", "\n", "五", ":", "CA[gbk]", "x"];
    for _ in 0..50 {
        let (mut tree, mut nodes) = (Tree::new(Rules::default()), vec![NodeId::ROOT]);
        for _ in 0..40 {
            let point = gomoku_engine::Point::new(random.u8(..4), random.u8(..4));
            let played = if random.u8(..9) == 0 { Move::Pass } else { Move::At(point) };
            let Ok(node) = tree.play(nodes[random.usize(..nodes.len())], played) else { continue };
            let comment: String =
                (0..random.u8(..4)).map(|_| random.choice(pieces).unwrap()).collect();
            tree.set_comment(node, &comment);
            assert_eq!(tree.comment(node), comment);
            nodes.push(node);
        }
        let walk = |tree: &Tree| {
            let (mut seen, mut due) = (Vec::new(), vec![NodeId::ROOT]);
            while let Some(node) = due.pop() {
                seen.push((tree.game_at(node).unwrap(), tree.comment(node)));
                due.extend(tree.children(node));
            }
            seen
        };
        assert_eq!(walk(&opened(tree.to_sgf(), 0).tree), walk(&tree));
    }
}

#[test]
fn a_variation_is_added_found_again_promoted_and_removed() {
    let mut tree = opened("(;B[hh];W[ig];B[aa])", 0).tree;
    let first = tree.children(NodeId::ROOT).next().unwrap();
    let other = tree.play(first, at("h9")).unwrap();
    assert_eq!(tree.play(first, at("h9")).unwrap(), other);
    assert_eq!(tree.played(other), Some((Stone::White, at("h9"))));
    assert_eq!(tree.play(other, at("h8")).unwrap_err().to_string(), "h8 is already taken");
    let main = |tree: &Tree| tree.game_at(tree.end()).unwrap().to_string();
    assert_eq!(main(&tree), "h8i9a15");
    tree.promote(other);
    assert_eq!(main(&tree), "h8h9");
    tree.remove(other);
    assert_eq!((main(&tree).as_str(), tree.has_variations()), ("h8i9a15", false));
}

#[test]
fn a_tree_cut_back_to_its_diagram_keeps_the_side_to_move() {
    let mut tree = opened("(;AB[aa]AW[bb];W[cc];B[dd])", 0).tree;
    tree.truncate(0);
    assert_eq!(opened(tree.to_sgf(), 0).record.game.to_string(), "a15/b14/w");
}

#[test]
fn a_game_cut_off_anywhere_hides_none_that_was_added_after_it() {
    let game = "(;FF[4]GM[4]PB[a \\] b]\n;B[hh]C[12ms];W[ig])\n";
    for length in 2..game.len() - 2 {
        let file = format!("{game}{}{game}{game}", &game[..length]);
        assert_eq!((collection(&file).count(), collection(&file).notes().len()), (3, 1), "{file}");
        (0..3).for_each(|index| assert_eq!(opened(&file, index).record, opened(game, 0).record));
    }
}

#[test]
fn a_recorded_result_that_contradicts_the_board_is_kept_and_noted() {
    let game = opened("(;RE[W+]AB[aa:ea]PL[W])", 0);
    assert_eq!(game.notes, ["the recorded result is white, but the board's is black"]);
    assert!(game.tree.to_sgf().contains("RE[W+]"));
}
