//! The core of semdom: from a page's bytes to the blocks that a task needs.
//!
//! A page goes one way through the modules, and each imports only from those before it: `base`, `dom`, `read`,
//! `style`, `semantics`, `flatten`, `groups`, `content`, `page`, `view`, `records`, `prune`, `chunks`, `render`, `diff`,
//! `report`.

mod base;
mod chunks;
mod content;
#[cfg(feature = "dev")]
pub mod dev;
mod diff;
mod dom;
mod flatten;
mod groups;
mod page;
mod prune;
mod read;
mod records;
mod render;
mod report;
mod semantics;
mod style;
mod view;

pub use base::text::normalise;
pub use base::{Error, HIGHEST_MAX_BYTES, Limits, Result, Shared};
pub use chunks::{Chunk, ChunkOptions, Printer, chunks};
pub use content::{Lean, Options as ContentOptions};
pub use diff::{Change, ChangeKind, Edit, Field, Side, diff};
pub use dom::{COMPUTED_STYLES, SourceKey};
pub use page::{Page, ParseOptions, Registry};
pub use prune::{Plan, Policy, Request, Selection, Task, Term, estimate_tokens, relevant, stem};
pub use read::cdp::FORMAT_VERSION as SNAPSHOT_VERSION;
pub use read::decode::{decode, encoding_named};
pub use read::{Input, InputFormat, ReadOptions};
pub use records::{Place, Records};
pub use render::{Columns, Kind, describe, render, structure};
pub use report::{Entry, entries, markup};
pub use style::Selector;
pub use view::{Format, RenderOptions, escape};
