//! Cutting lists, with no machine.

use std::ops::Range;

use proptest::prelude::*;
use strum::VariantArray;
use underpass::stack::nmad::multicast::header::{Header, Stop};
use underpass::stack::nmad::multicast::tree::Tree;
use underpass::trace::{Rank, TreeShape};

/// Each round's sends, as "from>to[list]", for the recipients 1 to `nodes - 1`.
fn rounds(tree: Tree, nodes: usize, ranked: bool) -> Vec<String> {
    let mut list: Vec<_> = (1..nodes).collect();
    if ranked {
        tree.arrange(&mut list, |&node| -(node as i32));
    }
    let text = |from: Option<usize>, part: &Range<usize>| {
        let sent = format!("{}>{}", from.map_or(0, |from| list[from]), list[part.start]);
        format!("{sent}{:?}", &list[part.start + 1..part.end])
            .replace(' ', "")
            .replace("[]", "")
    };
    let links = tree.links(list.len());
    let rounds = links.chunk_by(|one, other| one.round == other.round);
    rounds
        .map(|links| {
            links
                .iter()
                .map(|link| text(link.from, &link.part))
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
}

#[test]
fn a_binomial_tree_hands_over_the_far_half() {
    let tree = Tree::default();
    assert_eq!(
        rounds(tree, 8, false),
        ["0>4[5,6,7]", "0>2[3] 4>6[7]", "0>1 4>5 2>3 6>7"]
    );
    assert_eq!(
        rounds(tree, 13, false)[..3],
        [
            "0>8[9,10,11,12]",
            "0>4[5,6,7] 8>12",
            "0>2[3] 8>10[11] 4>6[7]"
        ]
    );
}

#[test]
fn urgent_recipients_take_the_early_places() {
    assert_eq!(
        rounds(Tree::default(), 13, true),
        [
            "0>1[8,5,11,3]",
            "0>2[9,6,12] 1>3",
            "0>4[10] 1>5[11] 2>6[12]",
            "0>7 1>8 2>9 4>10 5>11 6>12"
        ]
    );
}

#[test]
fn each_shape_cuts_as_it_is_defined() {
    let cut = |shape, k| Tree { shape, k }.cut(12);
    assert_eq!(cut(TreeShape::Flat, 4).len(), 12);
    assert_eq!(cut(TreeShape::Chain, 4).first(), Some(&(0..12)));
    assert_eq!(cut(TreeShape::Binary, 4), [0..6, 6..12]);
    assert_eq!(cut(TreeShape::KAry, 5), [0..3, 3..6, 6..8, 8..10, 10..12]);
    assert_eq!(
        cut(TreeShape::KNomial, 4),
        [3..7, 7..11, 11..12, 0..1, 1..2, 2..3]
    );
}

#[test]
fn every_tree_reaches_each_place_once() {
    for (&shape, k, len) in itertools::iproduct!(TreeShape::VARIANTS, [2, 3, 4, 7, 64], 0..64) {
        let links = Tree { shape, k }.links(len);
        let mut reached: Vec<_> = links.iter().map(|link| link.part.start).collect();
        reached.sort_unstable();
        assert!(reached.into_iter().eq(0..len), "{shape} {k} {len}");
        if shape == TreeShape::Binomial {
            let rounds = links.last().map_or(0, |link| link.round);
            assert_eq!(rounds, (len + 1).next_power_of_two().ilog2() as usize);
        }
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(64))]

    #[test]
    fn nobody_is_reached_after_a_less_urgent_node(
        shape in prop::sample::select(TreeShape::VARIANTS),
        k in 2..9u8,
        mut priorities in prop::collection::vec(any::<i32>(), 0..64),
    ) {
        let tree = Tree { shape, k };
        tree.arrange(&mut priorities, |&priority| priority);
        let served: Vec<_> = tree.links(priorities.len()).iter().map(|link| priorities[link.part.start]).collect();
        prop_assert!(served.is_sorted_by(|earlier, later| earlier >= later));
    }

    #[test]
    fn a_header_survives_the_wire(stops in prop::collection::vec((0..64u8, any::<i32>(), 0..1u32 << 24), 0..63), body_len in 0..1usize << 30) {
        let stops: Vec<_> = stops.into_iter().map(|(node, priority, seq)| Stop { node: Rank(node), priority, seq }).collect();
        let header = Header { body_len, root: Rank(5), seq: 77, stops };
        let bytes = header.encode();
        prop_assert_eq!(bytes.len(), 16 + 8 * header.stops.len());
        prop_assert_eq!(Header::decode(&bytes[..bytes.len() - 1]), None);
        prop_assert_eq!(Header::decode(&bytes), Some(header));
    }
}
