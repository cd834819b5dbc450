//! A parsed page: its tree, its visible content, and what is worked out from them on demand.

mod controls;
mod describe;
mod ids;
mod links;
mod nesting;
mod nodes;
mod pagination;

use std::cell::RefCell;
use std::sync::OnceLock;

pub use ids::Registry;
pub use nodes::{MarkUse, Nodes, SemanticNode};

use crate::base::{Limits, Quantity, Result, text};
use crate::content;
use crate::dom::{Attr, Dom, Namespace, Scope, Tag};
use crate::flatten::{self, Container, Extent, FlatPage, FlattenOptions, Flow, MarkKind};
use crate::groups::Groups;
use crate::read::{self, Input, ReadOptions, stylesheets};
use crate::semantics::aria::{Names, References};
use crate::semantics::metadata::{self, Metadata};
use crate::style::selector::Paths;
use crate::style::{self, Selector, Styles};
use links::Base;

/// Gives the text of the stylesheet at a URL.
pub type StylesheetAt<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

#[derive(Default)]
pub struct ParseOptions<'a> {
    pub read: ReadOptions<'a>,
    pub url: Option<&'a str>,
    /// The folder that the page was saved in, where its stylesheets may be too.
    pub folder: Option<&'a std::path::Path>,
    /// A folder above that one, in which they may also be.
    pub root: Option<&'a std::path::Path>,
    /// For a page that was fetched, in place of a folder.
    pub stylesheet_at: Option<StylesheetAt<'a>>,
    pub select: Option<&'a str>,
    pub exclude: Option<&'a str>,
    pub include_hidden: bool,
}

pub struct Page {
    pub dom: Dom,
    pub styles: Styles,
    pub flow: Flow,
    pub url: Option<String>,
    pub title: String,
    /// The address and text of each stylesheet that came from outside the source, to parse the page again elsewhere.
    pub linked_sheets: Vec<(String, String)>,
    pub limits: Limits,
    base: Base,
    /// Whether a browser saved the page with its images, and pointed each `src` at the copy.
    has_saved_images: bool,
    is_all_content: bool,
    references: References,
    metadata: OnceLock<Metadata>,
    nodes: OnceLock<Nodes>,
    /// By mark.
    control_names: OnceLock<Vec<OnceLock<Box<str>>>>,
    groups: OnceLock<Groups>,
    paths: OnceLock<Paths>,
    indents: OnceLock<Vec<(u32, u8)>>,
    ids: OnceLock<Option<ids::LiveIds>>,
    content: OnceLock<content::Scores>,
    openers: OnceLock<rustc_hash::FxHashSet<crate::dom::NodeId>>,
    tex_delimiters: OnceLock<describe::TexDelimiters>,
}

impl Page {
    pub fn parse(input: Input, options: &ParseOptions<'_>) -> Result<Self> {
        let select = options.select.map(Selector::parse).transpose()?;
        let exclude = options.exclude.map(Selector::parse).transpose()?;
        let document = read::read(input, &options.read)?;
        let (dom, limits) = (document.dom, options.read.limits);
        let has_saved_images = options.url.is_none() && read::saved_from(&dom).is_some();
        let url = options.url.map(str::to_owned).or(document.url);
        let (title, base_href) = title_and_base(&dom);
        let base = Base::new(url.as_deref(), base_href);

        let linked_sheets = RefCell::new(Vec::new());
        let load = |href: &str| {
            let address = base.resolve(href);
            if !document.stylesheets.is_empty() {
                return document.stylesheets.get(href).or_else(|| document.stylesheets.get(&*address)).cloned();
            }
            let text = match options.stylesheet_at {
                Some(stylesheet_at) => stylesheet_at(&address),
                None => stylesheets::read_saved(options.folder?, options.root, href),
            }?;
            linked_sheets.borrow_mut().push((address.to_string(), text.clone()));
            Some(text)
        };
        let styles = style::resolve(&dom, &load);
        let references = References::new(&dom, &styles);
        let flatten_options = FlattenOptions {
            select: select.map(|selector| selector.select(&dom)).transpose()?,
            exclude: exclude.map(|selector| selector.select(&dom)).transpose()?.unwrap_or_default(),
            include_hidden: options.include_hidden,
            limits,
        };
        let flow = flatten::flatten(&dom, &styles, &references, &flatten_options)?;
        // Each link and image may repeat the base.
        limits.check(Quantity::OutputBytes, flow.marks.len().saturating_mul(base.bytes()))?;
        let (nodes, content, openers, tex_delimiters) = Default::default();
        Ok(Self {
            dom,
            styles,
            flow,
            url,
            title,
            linked_sheets: linked_sheets.into_inner(),
            limits,
            base,
            has_saved_images,
            is_all_content: document.is_all_content,
            references,
            metadata: OnceLock::new(),
            nodes,
            control_names: OnceLock::new(),
            groups: OnceLock::new(),
            paths: OnceLock::new(),
            indents: OnceLock::new(),
            ids: OnceLock::new(),
            content,
            openers,
            tex_delimiters,
        })
    }

    /// Refuses a page that is too large for an intent, records or a diff.
    pub fn check_analysable(&self) -> Result<()> {
        self.limits.check(Quantity::AnalysedBlocks, self.flow.size())
    }

    /// The nodes of the semantic view. Markdown and text never need them.
    pub fn nodes(&self) -> &Nodes {
        self.nodes.get_or_init(|| Nodes::new(self))
    }

    pub fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::new(&self.dom, &self.styles, &self.flow))
    }

    /// A selector that matches this element and no other.
    pub fn selector_of(&self, element: crate::dom::NodeId) -> String {
        self.paths.get_or_init(|| Paths::new(&self.dom)).unique(&self.dom, element)
    }

    /// For each block, the probability that it is main content.
    pub fn scores(&self) -> &[f32] {
        &self.content().by_block
    }

    /// For each block, whether it is main content.
    pub fn main_blocks(&self, options: &content::Options) -> Vec<bool> {
        if self.is_all_content {
            return vec![true; self.flow.blocks.len()];
        }
        content::main_blocks(&self.flat(), self.groups(), self.content(), options)
    }

    fn content(&self) -> &content::Scores {
        self.content.get_or_init(|| content::Scores::new(&self.flat(), self.groups()))
    }

    /// Scores a fresh page with another model than the shipped one, so that cross-validation runs what users run.
    #[cfg(feature = "dev")]
    pub fn score_content_with(&self, model: &[u8]) -> Result<()> {
        let scores = content::sample::scores(&self.flat(), self.groups(), model)?;
        self.content.set(scores).map_err(|_| crate::base::Error::Option("the page has been scored already".into()))
    }

    pub fn flat(&self) -> FlatPage<'_> {
        FlatPage { dom: &self.dom, flow: &self.flow, title: &self.title }
    }

    pub fn metadata(&self) -> &Metadata {
        self.metadata.get_or_init(|| metadata::extract(&self.dom, &self.styles, self.url.as_deref(), true))
    }

    /// The same in half the time, for a batch, which writes no authors.
    pub fn metadata_without_authors(&self) -> Metadata {
        metadata::extract(&self.dom, &self.styles, self.url.as_deref(), false)
    }

    pub fn names(&self) -> Names<'_> {
        Names::new(&self.styles, &self.references)
    }

    /// The open modal dialog, which blocks the rest of the page.
    pub fn modal(&self) -> Option<&Container> {
        let element = self.dom.modal()?;
        self.flow.containers.iter().find(|container| container.element == element)
    }

    /// Why some rules were not applied, if the sheets went beyond a limit.
    pub fn style_limit(&self) -> Option<&'static str> {
        self.styles.limit_reached
    }

    /// Whether the page is only a shell that its scripts would fill.
    pub fn is_script_shell(&self) -> bool {
        const MOST_BYTES: usize = 200;
        let text = self.flow.str(self.flow.trim(Extent::new(0, self.flow.text.len())));
        if text.len() > MOST_BYTES {
            return false;
        }
        let text = text.to_lowercase();
        let is_notice = text.is_empty() || text.contains("javascript") || text.starts_with("loading");
        let has_controls = self.flow.marks.iter().any(|mark| matches!(mark.kind, MarkKind::Control { .. }));
        let runs = |script: crate::dom::Node<'_>| !script.attr(Attr::Type).is_some_and(|kind| kind.contains("json"));
        is_notice && !(text.is_empty() && has_controls) && self.dom.elements_among([Tag::Script], []).any(runs)
    }
}

/// The document's first title, and the `href` of its first `base`.
fn title_and_base(dom: &Dom) -> (String, Option<&str>) {
    const MOST_TITLE_CHARS: usize = 300;
    let (mut title, mut base) = (None, None);
    for element in dom.elements_among([Tag::Title, Tag::Base], []) {
        if element.namespace() != Namespace::Html
            || element.scope() != Scope::default()
            || element.ancestors().any(|ancestor| ancestor.tag() == Tag::Template)
        {
            continue;
        }
        match element.tag() {
            Tag::Title => title = title.or(Some(element)),
            _ => base = base.or(element.attr(Attr::Href)),
        }
    }
    let title = title.map(|title| title.text_content()).unwrap_or_default();
    (text::clip(&text::normalise(&title), MOST_TITLE_CHARS).into_owned(), base)
}
