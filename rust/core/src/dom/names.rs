//! The tag and attribute names that some stage asks about, interned so that asking is one comparison.

/// The size of each hash table: sparse enough that some multiplier gives every name a slot of its own.
const SLOTS: usize = 2048;

/// A name's first sixteen bytes, padded with zeros.
pub(crate) const fn prefix(name: &[u8]) -> u128 {
    if let Some(start) = name.first_chunk() {
        return u128::from_le_bytes(*start);
    }
    let (mut bytes, mut at) = ([0; 16], 0);
    while at < name.len() {
        bytes[at] = name[at];
        at += 1;
    }
    u128::from_le_bytes(bytes)
}

#[inline(always)]
const fn slot(prefix: u128, multiplier: u64) -> usize {
    let folded = prefix as u64 ^ (prefix >> 64) as u64;
    (folded.wrapping_mul(multiplier) >> (64 - SLOTS.ilog2())) as usize
}

/// A multiplier under which no two prefixes share a slot, so that a look-up has no loop and no branch.
const fn perfect_multiplier(prefixes: &[u128]) -> u64 {
    let mut multiplier: u64 = 0x9E37_79B9_7F4A_7C15;
    loop {
        let (mut is_taken, mut placed) = ([false; SLOTS], 0);
        while placed < prefixes.len() && !is_taken[slot(prefixes[placed], multiplier)] {
            is_taken[slot(prefixes[placed], multiplier)] = true;
            placed += 1;
        }
        if placed == prefixes.len() {
            return multiplier;
        }
        multiplier = multiplier.wrapping_mul(0xD134_2543_DE82_EF95);
    }
}

macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum $name {
            /// Any name that is not listed here.
            Other,
            $($variant,)*
        }

        impl $name {
            const NAMES: &[&str] = &["", $($text,)*];
            const PREFIXES: &[u128] = &[0, $(prefix($text.as_bytes()),)*];
            const MULTIPLIER: u64 = perfect_multiplier(Self::PREFIXES);
            const TABLE: &[Self; SLOTS] = &{
                let mut table = [Self::Other; SLOTS];
                $(table[slot(prefix($text.as_bytes()), Self::MULTIPLIER)] = Self::$variant;)*
                table
            };

            /// Interns a name that is already in lower case.
            pub fn from_name(name: &str) -> Self {
                let candidate = Self::TABLE[slot(prefix(name.as_bytes()), Self::MULTIPLIER)];
                if candidate.as_str() == name { candidate } else { Self::Other }
            }

            /// Interns a name of under sixteen bytes, none of them zero, given as a little-endian number.
            #[inline(always)]
            pub(crate) fn from_short_name(name: u128) -> Self {
                let candidate = Self::TABLE[slot(name, Self::MULTIPLIER)];
                std::hint::select_unpredictable(Self::PREFIXES[candidate as usize] == name, candidate, Self::Other)
            }

            /// The name in lower case; empty for `Other`.
            #[inline]
            pub fn as_str(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

names! {
    /// An element's local name, in any namespace.
    Tag {
        A = "a", Abbr = "abbr", Address = "address", Annotation = "annotation", AnnotationXml = "annotation-xml",
        Applet = "applet", Area = "area", Article = "article", Aside = "aside", Audio = "audio", B = "b",
        Base = "base", Basefont = "basefont", Bdi = "bdi", Bdo = "bdo", Bgsound = "bgsound", Big = "big",
        Blockquote = "blockquote", Body = "body", Br = "br", Button = "button", Canvas = "canvas",
        Caption = "caption", Center = "center", Cite = "cite", Code = "code", Col = "col", Colgroup = "colgroup",
        Data = "data", Datalist = "datalist", Dd = "dd", Defs = "defs", Del = "del", Desc = "desc",
        Details = "details", Dfn = "dfn", Dialog = "dialog", Dir = "dir", Div = "div", Dl = "dl", Dt = "dt",
        Em = "em", Embed = "embed", Fieldset = "fieldset", Figcaption = "figcaption", Figure = "figure",
        Font = "font", Footer = "footer", Foreignobject = "foreignobject", Form = "form", Frame = "frame",
        Frameset = "frameset", G = "g", H1 = "h1", H2 = "h2", H3 = "h3", H4 = "h4", H5 = "h5", H6 = "h6",
        Head = "head", Header = "header", Hgroup = "hgroup", Hr = "hr", Html = "html", I = "i", Iframe = "iframe",
        Image = "image", Img = "img", Input = "input", Ins = "ins", Kbd = "kbd", Keygen = "keygen", Label = "label",
        Legend = "legend", Li = "li", Link = "link", Listing = "listing", Main = "main", Malignmark = "malignmark",
        Map = "map", Mark = "mark", Marquee = "marquee", Math = "math", Menu = "menu", Meta = "meta", Meter = "meter",
        Mglyph = "mglyph", Mi = "mi", Mn = "mn", Mo = "mo", Ms = "ms", Mtext = "mtext", Nav = "nav", Nobr = "nobr",
        Noembed = "noembed", Noframes = "noframes", Noscript = "noscript", Object = "object", Ol = "ol",
        Optgroup = "optgroup", Option = "option", Output = "output", P = "p", Param = "param", Path = "path",
        Picture = "picture", Plaintext = "plaintext", Pre = "pre", Progress = "progress", Q = "q", Rb = "rb",
        Rp = "rp", Rt = "rt", Rtc = "rtc", Ruby = "ruby", S = "s", Samp = "samp", Script = "script",
        Search = "search", Section = "section", Select = "select", Selectedcontent = "selectedcontent", Slot = "slot",
        Small = "small", Source = "source", Span = "span", Strike = "strike", Strong = "strong", Style = "style",
        Sub = "sub", Summary = "summary", Sup = "sup", Svg = "svg", Symbol = "symbol", Table = "table",
        Tbody = "tbody", Td = "td", Template = "template", Text = "text", Textarea = "textarea", Tfoot = "tfoot",
        Th = "th", Thead = "thead", Time = "time", Title = "title", Tr = "tr", Track = "track", Tt = "tt", U = "u",
        Ul = "ul", Use = "use", Var = "var", Video = "video", Wbr = "wbr", Xmp = "xmp",
    }
}

impl Tag {
    /// The length of this element's end tag, if `bytes` start with it. Faster than reading a name to compare it.
    #[inline(always)]
    pub(crate) fn end_tag_at(self, bytes: &[u8; 16]) -> Option<usize> {
        /// Each end tag as a number, with a mask of its bytes and its length. One that does not fit equals nothing.
        const END_TAGS: &[(u128, u128, usize); 256] = &{
            let (mut tags, mut at) = ([(1, 0, 0); 256], 1);
            while at < Tag::NAMES.len() {
                let length = Tag::NAMES[at].len() + "</>".len();
                if length < 16 {
                    let tag = prefix(b"</") | Tag::PREFIXES[at] << 16 | prefix(b">") << (8 * (length - 1));
                    tags[at] = (tag, (1 << (8 * length)) - 1, length);
                }
                at += 1;
            }
            tags
        };
        let (tag, mask, length) = END_TAGS[self as usize];
        (u128::from_le_bytes(*bytes) & mask == tag).then_some(length)
    }
}

impl Attr {
    pub(crate) const HASHES: usize = SLOTS;

    /// A hash of any name, from its [`prefix`] and its length. Interning it works out most of this anyway.
    #[inline(always)]
    pub(crate) fn hash_of(prefix: u128, length: usize) -> usize {
        (slot(prefix, Self::MULTIPLIER) + length) % SLOTS
    }
}

names! {
    /// An attribute's name.
    Attr {
        Action = "action", Alt = "alt", Alttext = "alttext", AriaChecked = "aria-checked",
        AriaControls = "aria-controls", AriaCurrent = "aria-current", AriaDescribedby = "aria-describedby",
        AriaDisabled = "aria-disabled", AriaExpanded = "aria-expanded", AriaHaspopup = "aria-haspopup",
        AriaHidden = "aria-hidden", AriaInvalid = "aria-invalid", AriaLabel = "aria-label",
        AriaLabelledby = "aria-labelledby", AriaLevel = "aria-level", AriaLive = "aria-live",
        AriaModal = "aria-modal", AriaPressed = "aria-pressed", AriaRequired = "aria-required",
        AriaSelected = "aria-selected", Autocomplete = "autocomplete", Border = "border", Charset = "charset",
        Checked = "checked", Class = "class", Color = "color", Colspan = "colspan", Content = "content",
        Contenteditable = "contenteditable", DataLang = "data-lang", DataLanguage = "data-language",
        DataLazySrc = "data-lazy-src", DataOriginal = "data-original", DataSrc = "data-src",
        DataSrcset = "data-srcset", DataTestid = "data-testid", Datetime = "datetime", Disabled = "disabled",
        Display = "display", Encoding = "encoding", For = "for", Form = "form", Height = "height", Hidden = "hidden",
        Href = "href", HttpEquiv = "http-equiv", Id = "id", Inert = "inert", Itemprop = "itemprop", Label = "label",
        Lang = "lang", Media = "media", Multiple = "multiple", Name = "name", Onclick = "onclick", Open = "open",
        Placeholder = "placeholder", Popover = "popover", Property = "property", Readonly = "readonly", Rel = "rel",
        Required = "required", Reversed = "reversed", Role = "role", Rowspan = "rowspan", Scope = "scope",
        Selected = "selected", Shadowrootmode = "shadowrootmode", Slot = "slot", Src = "src", Srcdoc = "srcdoc",
        Srcset = "srcset", Start = "start", Style = "style", Tabindex = "tabindex", Title = "title", Type = "type",
        Value = "value", Width = "width",
        AriaOwns = "aria-owns", DataBsTarget = "data-bs-target", DataBsToggle = "data-bs-toggle",
        DataTarget = "data-target", DataToggle = "data-toggle", Popovertarget = "popovertarget",
    }
}
