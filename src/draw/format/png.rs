//! PNG, rendered from the SVG with an embedded font.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::runtime::budget;

const SCALE: f64 = 2.0;
const MOST_PIXELS: f64 = 40e6;

/// Answers every request for a font with DejaVu Sans.
struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("cannot render the PNG: {cause}"))
}

pub(in crate::draw) fn write(figure: &Figure) -> Result<Vec<u8>> {
    let scale = SCALE.min((MOST_PIXELS / (figure.size.x * figure.size.y)).sqrt());
    let [width, height] = [figure.size.x, figure.size.y].map(|side| (side * scale) as u32);
    // The encoder makes a copy of the pixels.
    budget::reserve(8 * u64::from(width) * u64::from(height));
    let resolvers = Resolvers { font: &Embedded, ..Resolvers::default() };
    let tree = Tree::from_str(&figure.to_svg(), &Options::default(), &resolvers).map_err(failed)?;
    let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed("it has no area"))?;
    budget::poll(0);
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixels.as_mut());
    budget::poll(0);
    pixels.encode_png().map_err(failed)
}
