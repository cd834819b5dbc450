//! The changes between two pages, as tuples.

use pyo3::prelude::*;
use semdom_core::{Change, ChangeKind, Edit, Field, Side, diff, relevant};

use crate::errors::to_python;
use crate::page::Page;
use crate::prune::Policy;

type EditRow = (String, Option<String>, String, String, String, String);
type ChangeRow = (&'static str, &'static str, &'static str, Option<u32>, String, String, Vec<EditRow>, String, bool);

/// The changes, whether most of the page changed, and whether the two pages have the same live ids.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    old: &Page,
    new: &Page,
    policy: Option<&Policy>,
) -> PyResult<(Vec<ChangeRow>, bool, bool)> {
    old.0.check_analysable().and(new.0.check_analysable()).map_err(to_python)?;
    Ok(py.detach(|| {
        let [old_blocks, new_blocks] = [old, new].map(|page| policy.map(|policy| relevant(&page.0, &policy.0)));
        let found = diff(
            Side { page: &old.0, relevant: old_blocks.as_deref() },
            Side { page: &new.0, relevant: new_blocks.as_deref() },
        );
        (found.changes.into_iter().map(change_row).collect(), found.mostly_changed, old.0.shares_ids_with(&new.0))
    }))
}

fn change_row(change: Change) -> ChangeRow {
    let Change { kind, role, id, name, line, edits, place, is_announcement } = change;
    let kind = match kind {
        ChangeKind::Modified => "modified",
        ChangeKind::Added => "added",
        ChangeKind::Moved => "moved",
        ChangeKind::Removed => "removed",
    };
    (
        kind,
        role.as_str(),
        role.label(),
        id,
        name,
        line,
        edits.into_iter().map(edit_row).collect(),
        place,
        is_announcement,
    )
}

fn edit_row(Edit { field, old, new, excerpts }: Edit) -> EditRow {
    let (field, column) = match field {
        Field::Text => ("text".to_owned(), None),
        Field::Cell(column) => ("cell".to_owned(), Some(column)),
        Field::Named(name) => (name, None),
    };
    (field, column, old, new, excerpts.0, excerpts.1)
}
