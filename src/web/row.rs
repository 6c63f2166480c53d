//! What the page shows of one move.

use serde_json::{Value as Json, json};

use super::stage::{Side, cut};
use crate::Picture;
use crate::draw::{self, Look};
use crate::play::Turn;
use crate::runtime::budget;

/// The most characters in the label or value of a move.
pub(super) const LONGEST_TEXT: usize = 160;

/// Words for a move that say more than its label: that spells out a whole graph, and names letters
/// as if they were cells.
fn caption([before, after]: &[Picture; 2]) -> Option<String> {
    match (before, after) {
        (Picture::Network(network), _) => {
            let name = |vertex: usize| network.vertices[vertex].0.as_str();
            let order = network.vertices.len();
            let aims = draw::aims(before, after);
            match aims.split_at(aims.partition_point(|&spot| spot < order)) {
                (&[vertex], _) => Some(format!("vertex {}", name(vertex))),
                ([], &[edge]) => {
                    let [one, other] = network.edges[edge - order].0.map(name);
                    Some(format!("edge {one}-{other}"))
                }
                ([], _) => None,
                (vertices, _) => {
                    let names: Vec<_> = vertices.iter().map(|&vertex| name(vertex)).collect();
                    Some(format!("vertices {}", names.join(", ")))
                }
            }
        }
        (_, Picture::Styled(rows, Look::Word)) => {
            let (count, rest) =
                (draw::changes(before, after).len(), rows.concat().replace('.', ""));
            Some(if rest.is_empty() {
                "remove the last".into()
            } else {
                format!("remove {count}: {rest}")
            })
        }
        _ => None,
    }
}

/// Whether the two pictures number their spots alike.
fn keeps_spots([before, after]: &[Picture; 2]) -> bool {
    let width = |picture: &Picture| Some(picture.rows()?.first()?.len());
    matches!(before, Picture::Network(_))
        || width(before).is_some_and(|it| Some(it) == width(after))
}

pub(super) fn row(turn: &dyn Turn, index: usize, name: &str) -> Json {
    budget::poll(1);
    let pictures = turn.pictures(index);
    let caption = pictures.as_ref().and_then(caption);
    let label = caption.map_or_else(|| turn.label(index), |text| turn.in_part(index, text));
    json!({
        "side": Side::from(turn.mover()),
        "name": name,
        "label": cut(label, LONGEST_TEXT),
        "part": turn.part(index),
        "spots": pictures.iter().flat_map(|[old, new]| draw::changes(old, new)).collect::<Vec<_>>(),
        "keepsSpots": pictures.as_ref().is_some_and(keeps_spots),
    })
}
