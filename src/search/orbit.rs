//! The symmetries of whole boards, so that a search visits one board of each class.

use std::cmp::Ordering;

use crate::rulesets::{GridKind, Size, Sketch, Symmetry};

/// A reflection or turn, perhaps with the colours exchanged.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
    recolours: bool,
    /// Whether the image has the opposite value.
    negates: bool,
}

/// A cell with Left's and Right's planes exchanged.
fn recoloured(cell: u8) -> u8 {
    cell & !0b11 | (cell & 1) << 1 | cell >> 1 & 1
}

impl Transform {
    fn image_size(self, size: Size) -> Size {
        if self.transposes { Size { rows: size.columns, columns: size.rows } } else { size }
    }

    /// Calls `visit` with each cell of the image, row by row, until it gives something.
    #[inline]
    fn scan<T>(
        self,
        size: Size,
        cells: &[u8],
        mut visit: impl FnMut(u8) -> Option<T>,
    ) -> Option<T> {
        let (rows, columns) = (size.rows as isize, size.columns as isize);
        let (top, down) =
            if self.flips_rows { ((rows - 1) * columns, -columns) } else { (0, columns) };
        let (left, across) = if self.flips_columns { (columns - 1, -1) } else { (0, 1) };
        let (outer, inner) = if self.transposes { (across, down) } else { (down, across) };
        let image = self.image_size(size);
        for row in 0..image.rows as isize {
            for column in 0..image.columns as isize {
                let cell = cells[(top + left + row * outer + column * inner) as usize];
                if let Some(result) = visit(if self.recolours { recoloured(cell) } else { cell }) {
                    return Some(result);
                }
            }
        }
        None
    }

    pub(super) fn image(self, size: Size, cells: &[u8]) -> Sketch {
        let mut image = Sketch { size: self.image_size(size), cells: Vec::new() };
        self.scan(size, cells, |cell| -> Option<()> {
            image.cells.push(cell);
            None
        });
        image
    }
}

/// The symmetries that keep a family.
pub(super) struct Group(Vec<Transform>);

impl Group {
    /// `symbols` are the cells that boards may have, and `turns` says whether they may be turned.
    pub(super) fn new(kind: &GridKind, symbols: &[u8], turns: bool) -> Group {
        let has_both_colours =
            kind.planes == 2 && symbols.iter().all(|&cell| symbols.contains(&recoloured(cell)));
        let transform = |bits: u8| {
            let [flips_columns, flips_rows, transposes, recolours] =
                [1, 2, 4, 8].map(|bit| bits & bit != 0);
            let negates = match kind.symmetry {
                Symmetry::Colours => recolours,
                Symmetry::Rows if !transposes => recolours,
                Symmetry::Axes if !recolours => transposes,
                Symmetry::Facing if !transposes && flips_columns == recolours => recolours,
                _ => return None,
            };
            ((turns || !transposes) && (has_both_colours || !recolours)).then_some(Transform {
                flips_rows,
                flips_columns,
                transposes,
                recolours,
                negates,
            })
        };
        Group((1..16).filter_map(transform).collect())
    }

    /// Whether a tall board is the image of a wide one.
    pub(super) fn turns(&self) -> bool {
        self.0.iter().any(|transform| transform.transposes)
    }

    /// `None` unless the board is the least of its size in its class. Then it gives the way to its
    /// twin, unless it has none or is its own.
    #[inline]
    pub(super) fn lead(&self, size: Size, cells: &[u8]) -> Option<Option<Transform>> {
        self.lead_by(self.keeping(size).map(|transform| {
            let mut own = cells.iter();
            let order = transform.scan(size, cells, |cell| {
                own.next().map(|own| cell.cmp(own)).filter(|order| order.is_ne())
            });
            (transform, order.unwrap_or(Ordering::Equal))
        }))
    }

    /// Like [`Group::lead`], given how each image of the same size compares with the board.
    #[inline]
    pub(super) fn lead_by(
        &self,
        images: impl Iterator<Item = (Transform, Ordering)>,
    ) -> Option<Option<Transform>> {
        let mut is_own_twin = false;
        for (transform, order) in images {
            match order {
                Ordering::Less => return None,
                Ordering::Equal => is_own_twin |= transform.negates,
                Ordering::Greater => {}
            }
        }
        Some(self.0.iter().copied().find(|transform| transform.negates && !is_own_twin))
    }

    /// The symmetries whose images of a board of this size have the same size.
    #[inline]
    pub(super) fn keeping(&self, size: Size) -> impl Iterator<Item = Transform> {
        self.0.iter().copied().filter(move |transform| transform.image_size(size) == size)
    }
}
