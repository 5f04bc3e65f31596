//! Comparing what two builders read.

use enumgen_support::{Report, Result, with_deep_stack};

use super::Builder;
use super::catalog::Catalog;
use crate::diff::{self, saved};
use crate::json::Document;
use crate::layout::Layout;
use crate::model::Unreadable;
use crate::read::tablegen::Unmet;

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
        let (mut catalog, mut unreadable) = (Catalog::default(), Vec::new());
        let (before, unmet_before) = self.side(&mut catalog, &mut unreadable)?;
        let (after, unmet_after) = new.side(&mut catalog, &mut unreadable)?;
        diff::require_met(unmet_before, &after)?;
        diff::require_met(unmet_after, &before)?;
        for builder in [self, new] {
            let mut patterns = builder.selection.only.iter().chain(&builder.selection.skip);
            patterns.try_for_each(|glob| glob.require("definition", catalog.paths()))?;
            catalog.check(builder)?;
        }
        diff::compare(&before, &after, &unreadable)
    }

    /// What is selected, and the requests that it does not meet. All that there was to choose from
    /// is added to `catalog`, and the selected constants that have no value to `unreadable`.
    fn side(
        &self,
        catalog: &mut Catalog,
        unreadable: &mut Vec<Unreadable>,
    ) -> Result<(Document, Vec<Unmet>)> {
        if let [input] = &self.inputs[..]
            && let Some(document) = saved::read(input, &self.read.limits)?
        {
            catalog.enums.extend(saved::enums(&document));
            catalog.others.extend(saved::other_paths(&document));
            return Ok((saved::select(document, &self.selection, &self.reshaping), Vec::new()));
        }
        with_deep_stack(&self.read.limits, || {
            let mut side = self.clone();
            side.read.tablegen.is_compared = true;
            let (all, trail) = side.read_all()?;
            catalog.add(&all);
            let model = self.settle(self.selection.filter(all)?)?;
            unreadable.extend(model.unreadable.iter().cloned());
            let mut names = self.names.clone();
            if model.paths().next().is_none() {
                names.stripped.clear();
            }
            Ok((Document::new(&Layout::new(&model, &names)?), trail.unmet))
        })
    }
}
