//! Comparing what two builders read.

use enumgen_support::{Report, Result, with_deep_stack};

use super::Builder;
use crate::diff::{self, saved};
use crate::json::Document;
use crate::layout::Layout;
use crate::model::{CppPath, Unreadable};

impl Builder {
    /// What changed from this builder's input to that of `new`, and whom it breaks.
    ///
    /// Either input may be a model that was saved with [`Format::Json`](crate::Format::Json). A
    /// pattern need only match on one side.
    ///
    /// ```no_run
    /// use enumgen::Builder;
    ///
    /// let report = Builder::new().input("gpu.json").diff(&Builder::new().input("gpu.td"))?;
    /// assert!(!report.is_breaking(), "{report}");
    /// # Ok::<(), enumgen::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Result<Report> {
        let (mut paths, mut unreadable) = (Vec::new(), Vec::new());
        let before = self.side(&mut paths, &mut unreadable)?;
        let after = new.side(&mut paths, &mut unreadable)?;
        for selection in [&self.selection, &new.selection] {
            let mut patterns = selection.only.iter().chain(&selection.skip);
            patterns.try_for_each(|glob| glob.require("definition", paths.iter()))?;
        }
        diff::compare(&before, &after, &unreadable)
    }

    /// What is selected. All that there was to choose from is added to `paths`, and the
    /// selected constants that have no value to `unreadable`.
    fn side(&self, paths: &mut Vec<CppPath>, unreadable: &mut Vec<Unreadable>) -> Result<Document> {
        if let [input] = &self.inputs[..]
            && let Some(document) = saved::read(input, &self.read.limits)?
        {
            paths.extend(saved::paths(&document));
            return Ok(saved::select(document, &self.selection));
        }
        with_deep_stack(&self.read.limits, || {
            let (all, _) = self.read_all()?;
            paths.extend(all.paths().chain(all.attribute_paths()).cloned());
            let model = self.settle(self.selection.filter(all)?)?;
            unreadable.extend(model.unreadable.iter().cloned());
            let stripped = if model.paths().next().is_some() { &self.stripped[..] } else { &[] };
            Ok(Document::new(&Layout::new(&model, stripped)?))
        })
    }
}
