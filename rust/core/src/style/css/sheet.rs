//! A stylesheet's structure: conditions, layers, imports and nesting, resolved into plain rules in order.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::condition::{Applies, media_applies, supports_applies};
use super::scan::{Braces, split, trim, without_comments};
use super::values::{function, lowercase, words};
use crate::base::bytes::ByteSet;

const MAX_NESTING: u8 = 24;
/// Each `&` copies its parent's selector, so their length could double at each level.
const MAX_NESTED_SELECTOR_BYTES: usize = 4096;

pub struct Rule<'a, 'b> {
    pub selectors: &'b Cow<'a, str>,
    pub declarations: &'a str,
    pub layer: Layer,
    pub applies: Applies,
    /// Whether it lies in an `@scope`, which wins a tie.
    pub is_scoped: bool,
}

/// An at-rule that declarations refer to by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Definition {
    Keyframes,
    Property,
}

/// Receives what a sheet holds.
pub trait Sink<'a> {
    fn rule(&mut self, rule: Rule<'a, '_>);
    /// May move past some of the rules that come next, if they cannot match. That is all that most rules get.
    fn skip_unmatched(&mut self, braces: &mut Braces<'a>, applies: Applies);
    fn define(&mut self, kind: Definition, name: &'a str, block: &'a str);
    fn import(&mut self, href: &str, layer: Layer, applies: Applies);
    fn layers(&mut self) -> &mut Layers;
    /// Asks for some steps of work. False once there are none left.
    fn spend(&self, steps: usize) -> bool;
    /// Notes that a rule was left out for its size.
    fn skip(&self);
}

pub fn read<'a>(text: &'a str, layer: Layer, applies: Applies, sink: &mut impl Sink<'a>) {
    let mut reader = SheetReader { braces: Braces::new(text), sink, takes_imports: true, media: FxHashMap::default() };
    while !reader.braces.is_done() {
        reader.block(Context { selectors: None, layer, applies, scope: None, depth: 0 });
    }
}

/// The addresses that a sheet imports.
pub fn imports(text: &str) -> impl Iterator<Item = String> {
    let opening = if trim(text).starts_with('@') { Braces::new(text).next().0 } else { "" };
    let imports =
        split(opening, b';').filter_map(|statement| at_rule(trim(statement))).filter(|(name, _)| name == "import");
    imports.filter_map(|(_, prelude)| Some(import_target(prelude)?.0))
}

#[derive(Clone, Copy)]
struct Context<'a, 'b> {
    /// Those of the enclosing style rule.
    selectors: Option<&'b Cow<'a, str>>,
    layer: Layer,
    applies: Applies,
    scope: Option<&'b ScopeBounds>,
    depth: u8,
}

/// What an `@scope` adds to its rules. <https://drafts.csswg.org/css-cascade-6/#scoped-styles>
struct ScopeBounds {
    /// What `:scope` stands for: the root, with the weight of a class.
    root: &'static str,
    /// Holds for the elements that are above the scope's lower bound.
    above_limit: String,
}

struct SheetReader<'a, 's, S> {
    braces: Braces<'a>,
    sink: &'s mut S,
    /// Imports count only before the first block.
    takes_imports: bool,
    /// A sheet asks the same few queries again and again.
    media: FxHashMap<&'a str, Applies>,
}

impl<'a, S: Sink<'a>> SheetReader<'a, '_, S> {
    /// Reads to the end of the current block.
    fn block(&mut self, context: Context<'a, '_>) {
        loop {
            if context.selectors.is_none() {
                let before = self.braces.position();
                self.sink.skip_unmatched(&mut self.braces, context.applies);
                self.takes_imports &= self.braces.position() == before;
            }
            let (text, opens) = self.braces.next();
            if !opens {
                return self.statements(text, context);
            }
            let prelude = if ByteSet::of(b";").find(text.as_bytes()).is_some() {
                split(text, b';').last().unwrap_or(text)
            } else {
                text
            };
            let before = &text[..text.len() - prelude.len()];
            if !before.is_empty() {
                self.statements(before, context);
            }
            self.takes_imports = false;
            // Outside a style rule, a stray semicolon spoils the rule after it.
            let is_spoilt = context.selectors.is_none() && !before.is_empty() && !trim(before).starts_with('@');
            let copied = context.selectors.map_or(0, |selectors| selectors.len());
            if is_spoilt {
                self.braces.skip_block();
            } else if context.depth >= MAX_NESTING || !self.sink.spend(copied) {
                self.give_up_block();
            } else {
                self.inner_block(trim(prelude), Context { depth: context.depth + 1, ..context });
            }
        }
    }

    fn inner_block(&mut self, prelude: &'a str, context: Context<'a, '_>) {
        let Some((name, prelude)) = at_rule(prelude) else { return self.style_block(prelude, context) };
        let under = |applies: Applies| Context { applies: context.applies.min(applies), ..context };
        match &*name {
            "media" => {
                let applies = *self.media.entry(prelude).or_insert_with(|| media_applies(&without_comments(prelude)));
                self.block(under(applies));
            }
            "supports" => self.block(under(supports_applies(&without_comments(prelude)))),
            // A container's size is not known without layout.
            "container" => self.block(under(Applies::Maybe)),
            _ if context.applies == Applies::No => _ = self.braces.skip_block(),
            "layer" => {
                let layer = self.sink.layers().declare(context.layer, prelude);
                self.block(Context { layer, ..context });
            }
            "scope" => self.scope_block(&without_comments(prelude), context),
            "keyframes" | "-webkit-keyframes" => {
                self.sink.define(Definition::Keyframes, prelude, self.braces.skip_block())
            }
            "property" => self.sink.define(Definition::Property, prelude, self.braces.skip_block()),
            _ => _ = self.braces.skip_block(),
        }
    }

    /// Read as nesting within the scope's root.
    fn scope_block(&mut self, prelude: &str, context: Context<'a, '_>) {
        let mut bounds = words(prelude).filter_map(function).map(|(_, selectors)| selectors);
        // With no root named, it is the parent of the `style` element, which is not known here.
        let Some(root) = prelude.starts_with('(').then(|| bounds.next()).flatten() else {
            let scope = ScopeBounds { root: ":defined", above_limit: String::new() };
            return self.block(Context { applies: Applies::Maybe, scope: Some(&scope), ..context });
        };
        let Some(root) = context.selectors.map_or(Some(root.into()), |outer| nest(outer, root)) else {
            return self.give_up_block();
        };
        let root = format!(":where({root})");
        let limit = bounds.next().map_or(Some(String::new()), |limit| nest(&root, &limit.replace(":scope", "&")));
        let above_limit = match limit.as_deref() {
            None => return self.give_up_block(),
            Some("") => String::new(),
            Some(limit) => format!(":where(:not({limit},:is({limit}) *))"),
        };
        let scope = ScopeBounds { root: "&:defined", above_limit };
        self.block(Context { selectors: Some(&root.into()), scope: Some(&scope), ..context });
    }

    fn style_block(&mut self, prelude: &'a str, context: Context<'a, '_>) {
        let mut own = if self.braces.passed_comment() { without_comments(prelude) } else { prelude.into() };
        if let Some(scope) = context.scope {
            if !self.sink.spend(scope.above_limit.len().saturating_mul(own.len())) {
                return self.give_up_block();
            }
            let bounded = |selector: &str| selector.trim_ascii().replace(":scope", scope.root) + &scope.above_limit;
            own = split(&own, b',').map(bounded).collect::<Vec<_>>().join(",").into();
        }
        let selectors = match context.selectors {
            Some(parent) => nest(parent, &own).map(Cow::Owned),
            None => Some(own),
        };
        match &selectors {
            Some(selectors) => self.block(Context { selectors: Some(selectors), ..context }),
            None => self.give_up_block(),
        }
    }

    fn give_up_block(&mut self) {
        self.sink.skip();
        self.braces.skip_block();
    }

    /// Declarations within a style rule, and `@import` or `@layer` statements outside one.
    fn statements(&mut self, text: &'a str, context: Context<'a, '_>) {
        if text.trim_ascii_start().is_empty() {
            return;
        }
        if let Some(selectors) = context.selectors {
            return self.sink.rule(Rule {
                selectors,
                declarations: text,
                layer: context.layer,
                applies: context.applies,
                is_scoped: context.scope.is_some(),
            });
        }
        for (name, prelude) in split(text, b';').filter_map(|statement| at_rule(trim(statement))) {
            if name == "layer" && context.applies != Applies::No {
                split(prelude, b',').for_each(|name| _ = self.sink.layers().declare(context.layer, name));
            } else if name == "import" && self.takes_imports {
                self.import(prelude, context.layer, context.applies);
            }
        }
    }

    /// <https://drafts.csswg.org/css-cascade-5/#at-import>
    fn import(&mut self, prelude: &str, mut layer: Layer, mut applies: Applies) {
        let Some((href, mut rest)) = import_target(prelude) else { return };
        while let Some(word) = words(rest).next() {
            match function(word).unwrap_or((word, "")) {
                ("layer", name) => layer = self.sink.layers().declare(layer, name),
                ("supports", _) => applies = applies.min(supports_applies(word)),
                _ => break,
            }
            rest = &rest.trim_ascii_start()[word.len()..];
        }
        applies = applies.min(media_applies(rest));
        if applies != Applies::No {
            self.sink.import(&href, layer, applies);
        }
    }
}

/// The name in lower case and the prelude of an at-rule.
fn at_rule(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let text = text.strip_prefix('@')?;
    let (name, prelude) =
        text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(text.len()));
    Some((lowercase(name), trim(prelude)))
}

fn import_target(prelude: &str) -> Option<(String, &str)> {
    let mut parser = cssparser::Parser::new(prelude);
    let href = parser.expect_url_or_string().ok()?.to_string();
    Some((href, &prelude[parser.position().byte_index()..]))
}

/// A nested rule's selectors, written out in full. <https://drafts.csswg.org/css-nesting/#nest-selector>
fn nest(parent: &str, own: &str) -> Option<String> {
    if (parent.len() + 6).saturating_mul(1 + own.matches(['&', ',']).count()) > MAX_NESTED_SELECTOR_BYTES {
        return None;
    }
    let wrapped = format!(":is({parent})");
    // At the start of a selector a lone parent needs no `:is`, and without it the rule is easier to index.
    let leading = if split(parent, b',').nth(1).is_none() { parent } else { &wrapped };
    let selectors = split(own, b',').map(str::trim_ascii).map(|selector| match selector.strip_prefix('&') {
        // `&-suffix` is Sass, and must not run into the parent's last name.
        Some(rest) if rest.is_empty() || rest.starts_with([' ', '.', '#', ':', '[', '>', '+', '~']) => {
            format!("{leading}{}", replace_ampersands(rest, &wrapped))
        }
        _ => match replace_ampersands(selector, &wrapped) {
            same if same == selector || selector.starts_with(['>', '+', '~']) => format!("{leading} {same}"),
            replaced => replaced,
        },
    });
    Some(selectors.collect::<Vec<_>>().join(","))
}

fn replace_ampersands(selector: &str, parent: &str) -> String {
    let (mut written, mut is_escaped, mut in_attribute) = (String::new(), false, false);
    for c in selector.chars() {
        match c {
            '&' if !is_escaped && !in_attribute => written.push_str(parent),
            _ => written.push(c),
        }
        if !is_escaped && matches!(c, '[' | ']') {
            in_attribute = c == '[';
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    written
}

/// A cascade layer. The default is that of rules outside any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Layer(pub usize);

/// <https://drafts.csswg.org/css-cascade-5/#layer-ordering>
#[derive(Default)]
pub struct Layers {
    /// The parent of each layer after the default one, in the order declared.
    parents: Vec<Layer>,
    named: FxHashMap<(Layer, String), Layer>,
}

impl Layers {
    /// Finds or adds a layer by its dotted name. One with no name is always new.
    fn declare(&mut self, parent: Layer, name: &str) -> Layer {
        name.trim_ascii().split('.').fold(parent, |parent, part| {
            let mut add = || {
                self.parents.push(parent);
                Layer(self.parents.len())
            };
            if part.is_empty() { add() } else { *self.named.entry((parent, part.to_owned())).or_insert_with(add) }
        })
    }

    /// Each layer's strength. Later layers beat earlier ones, and a layer's own rules beat those of its sublayers.
    pub fn ranks(&self) -> Vec<u32> {
        let mut sizes = vec![1u32; self.parents.len() + 1];
        for (index, parent) in self.parents.iter().enumerate().rev() {
            sizes[parent.0] += sizes[index + 1];
        }
        // Each layer takes a run of ranks from its parent's run, and keeps the last of them for itself.
        let mut next_free = vec![0; sizes.len()];
        for (index, parent) in self.parents.iter().enumerate() {
            next_free[index + 1] = next_free[parent.0];
            next_free[parent.0] += sizes[index + 1];
        }
        next_free
    }
}
