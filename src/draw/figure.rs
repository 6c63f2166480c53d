//! [`Figure`]: a finished picture.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::format::dot::Diagram;
use super::format::{Format, svg, tikz};
use super::geometry::{Point, at};
use super::label::Label;
use super::scene::Scene;
use crate::error::{Error, Result};
use crate::file::Draft;

const MARGIN: f64 = 10.0;
/// In pixels. TeX can hold no length much beyond this.
const LONGEST_SIDE: f64 = 20_000.0;

/// A picture that has been laid out, and can be written in each format.
#[derive(Clone)]
pub struct Figure {
    pub(super) scene: Scene,
    /// The scene lies between the origin and this point.
    pub(super) size: Point,
    /// What it shows, for those who cannot see it.
    pub(super) title: Label,
    diagram: Option<Diagram>,
}

impl Figure {
    /// The figure of `scene`, unless it is too large; `hint` says how to get a smaller one.
    pub(super) fn new(title: &str, mut scene: Scene, hint: &str) -> Result<Figure> {
        let frame = scene.frame().grown(MARGIN);
        let size = at(frame.size().x.ceil(), frame.size().y.ceil());
        if size.x.max(size.y) > LONGEST_SIDE {
            let Point { x, y } = size;
            let message = format!(
                "the picture would be {x} by {y} pixels, and a side is at most {LONGEST_SIDE}"
            );
            return Err(Error::input(message).with_hint(hint));
        }
        scene.transform(1.0, Point::default() - frame.low);
        Ok(Figure { scene, size, title: Label::words(title), diagram: None })
    }

    pub(super) fn with_diagram(self, diagram: Option<Diagram>) -> Figure {
        Figure { diagram, ..self }
    }

    /// An `<svg>` element, which is also a whole SVG file. It has no script, style or id, and each
    /// colour comes with a class such as `cgt-fill-left`, so a page can inline and restyle it.
    pub fn to_svg(&self) -> String {
        svg::write(self)
    }

    /// A `tikzpicture` environment, for a LaTeX document that loads `tikz`.
    pub fn to_tikz(&self) -> String {
        tikz::picture(self)
    }

    /// The TikZ picture as a file that `pdflatex` compiles to a page of its size. A document that
    /// loads `tikz` can `\input` it too.
    pub fn to_latex(&self) -> String {
        tikz::document(self)
    }

    /// Whether this is a tree, an order or a position on a graph, and so has a DOT form.
    pub fn is_graph(&self) -> bool {
        self.diagram.is_some()
    }

    /// The graph in the DOT language, for Graphviz to lay out.
    ///
    /// # Errors
    ///
    /// Unless it [is a graph](Figure::is_graph).
    pub fn to_dot(&self) -> Result<String> {
        self.diagram.as_ref().map(Diagram::write).ok_or_else(|| {
            Error::input("this picture is not a graph, so it has no DOT form")
                .with_hint("trees, orders and games on graphs have one; use SVG, PNG or TikZ")
        })
    }

    /// A PNG file at twice the size of the SVG, or as near to that as 40 million pixels allow. It
    /// uses no font of the system.
    ///
    /// # Errors
    ///
    /// If the renderer fails.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>> {
        super::format::png::write(self)
    }

    pub(crate) fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => Ok(self.to_svg().into()),
            Format::Tikz => Ok(self.to_tikz().into()),
            Format::Tex => Ok(self.to_latex().into()),
            Format::Dot => self.to_dot().map(Into::into),
            #[cfg(feature = "png")]
            Format::Png => self.to_png(),
            #[cfg(not(feature = "png"))]
            Format::Png => Err(Error::input("PNG needs the feature `png` of cgtk")),
        }
    }

    /// Writes a file in the format that its extension names: `svg`, `png`, `tex`, `tikz`, `dot` or
    /// `gv`. An old file is replaced only by a whole new one.
    ///
    /// # Errors
    ///
    /// If the extension is unknown, the figure has no such form, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let bytes = self.to_bytes(Format::of_path(path)?)?;
        Draft::new(path)?.finish(|mut file| file.write_all(&bytes))
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Figure({:?}, {} x {})", self.title.text, self.size.x, self.size.y)
    }
}
